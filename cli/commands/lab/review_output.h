#pragma once

#include "elsewhen/outlook.h"

#include "console/console.h"

/// The reviews that a file holds of a line, move by move and player by player. A viewer gets only
/// their own.

namespace elsewhen::cli {

void print_review(Console& console, const Outlook& outlook, const Moment& up_to);
Json::Fields review_fields(const Outlook& outlook, const Moment& up_to);

}  // namespace elsewhen::cli
