#pragma once

#include "elsewhen/match_copy.h"

#include "console/console.h"

namespace elsewhen::cli {

/// Lets a person play or watch a hosted match by standard input. Returns false if they leave before
/// it has finished.
bool sit_at_terminal(net::Guest& guest, const net::MatchCopy::Plan& plan, Console& console);

}  // namespace elsewhen::cli
