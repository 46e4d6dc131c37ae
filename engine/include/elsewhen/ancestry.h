#pragma once

#include <optional>
#include <string>

#include "elsewhen/history.h"

/// Questions about the tree of branches.

namespace elsewhen {

/// The end of a turn that the branch sees, edits included.
Moment end_of_turn(const History& history, BranchId branch, Turn turn);

/// The same moment under the branch that recorded it.
Moment as_recorded(const History& history, Moment moment);

/// The last time that both branches see the same records. None if they have different roots.
std::optional<Time> last_shared_time(const History& history, BranchId one, BranchId other);

/// `main@12` at the end of a turn, and `main@12.5` inside one.
std::string moment_name(const History& history, const Moment& moment);

}  // namespace elsewhen
