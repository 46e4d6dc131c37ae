#pragma once

#include <optional>
#include <vector>

#include "ide/document.h"

namespace elsewhen::ide {

/// None for a root.
std::optional<BranchId> parent_of(const Document& document, BranchId branch);
BranchId root_of(const Document& document, BranchId branch);

/// The branches that are worth setting beside one, best first: itself, its root, its parent, its
/// children, its siblings, the rest of its tree, and other roots' trees; of equals, the newest.
/// Hidden branches are left out with their descendants, and so are other imported games. A view has
/// no better lines: see Reviews::conceals().
std::vector<BranchId> nearby_branches(const Document& document, BranchId branch, bool in_a_view);

}  // namespace elsewhen::ide
