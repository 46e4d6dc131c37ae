#pragma once

#include <optional>
#include <vector>

#include "elsewhen/library.h"

/// What a library takes from a match file.

namespace elsewhen {

/// Of a finished branch. Its number, file, time and ratings are left to the library.
LibraryEntry entry_of(Match& match, BranchId branch);

/// The achievements that the game declares. None if this program cannot load the rules.
std::optional<std::vector<Goal>> goals_of(Match& match, BranchId branch);

}  // namespace elsewhen
