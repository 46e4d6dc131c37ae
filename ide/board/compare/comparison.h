#pragma once

#include <optional>
#include <vector>

#include "elsewhen/difference.h"
#include "elsewhen/match.h"

namespace elsewhen::ide {

/// The differences that a player or a designer cares about, the world's and the rules' first. An
/// entity that only one side has is one difference, of its `kind`.
std::vector<Difference> telling_differences(const World& left, const World& right);

/// The first turn from `first` to `last` after which the branches' worlds differ in more than their
/// seed, options, rules and counters. Both must have those turns.
std::optional<Turn> first_difference(const Match& match, BranchId left, BranchId right, Turn first,
                                     Turn last);

}  // namespace elsewhen::ide
