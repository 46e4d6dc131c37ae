#pragma once

#include <string>
#include <vector>

#include "effect_view.h"

namespace elsewhen {

/// What an effect did to piles: the cards that it drew, moved or showed, and its shuffles. `moves`
/// holds one change of `location` for each card that it moved.
std::vector<std::string> pile_clauses(const EffectView& view, const std::vector<Change>& moves);

}  // namespace elsewhen
