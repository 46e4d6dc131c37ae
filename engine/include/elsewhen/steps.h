#pragma once

#include <cstddef>
#include <vector>

#include "elsewhen/records.h"

/// A step is what a fork cannot split: the set-up, a decision, an edit, or one rule firing of the
/// world's phase, each with all that it set off.

namespace elsewhen {

/// Whether two effects that nothing set off belong to the same firing. A rule fires on a subject
/// once for each occasion in a turn, so its name, subject and event tell firings apart.
bool same_firing(const Effect& one, const Effect& other);

/// The number of the first effect of each step of the move of that number.
std::vector<std::size_t> step_openers(const TurnRecord& record, std::size_t number);

/// How many steps the move of that number holds.
std::size_t count_steps(const TurnRecord& record, std::size_t number);

/// The record up to the last boundary between steps at or before `tick`. If that cuts a move short,
/// its hash is left for the caller to put right.
TurnRecord cut_before_step(TurnRecord record, Tick tick);

}  // namespace elsewhen
