#pragma once

#include <string>
#include <string_view>

#include "elsewhen/history.h"

namespace elsewhen {

/// Throws an Error unless a new branch can have the name. It may hold up to 4,096 bytes of any text
/// but control characters, and must not be taken or end like a moment.
void check_branch_name(const History& history, std::string_view name);

/// `main-2` for `main`, or `main-3` if that is taken; and the same for `main-2` itself.
std::string free_branch_name(const History& history, std::string_view like);

/// The branch of that name. Throws an Error that lists the branches.
BranchId require_branch(const History& history, std::string_view name);

/// Reads `main`, `main@12` or `main@12.5`. Throws an Error that says what exists.
Moment parse_moment(const History& history, std::string_view text);

/// The parts of a moment's text, in which a branch's name may hold `@` and dots of its own: `main`
/// and `main@12` for `main@12.5`. Each gives the whole text if there is nothing to leave off.
std::string_view without_turn(std::string_view moment);
std::string_view without_tick(std::string_view moment);

}  // namespace elsewhen
