#pragma once

#include "elsewhen/rulebook.h"

#include "data/field.h"

namespace elsewhen {

/// Throws an Error that names the field, unless the cards, moves and blanks that the look speaks of
/// are the rulebook's.
void check_look_names(const Field& look, const Rulebook& rulebook);

}  // namespace elsewhen
