#pragma once

#include <vector>

#include "elsewhen/assignment.h"

namespace elsewhen {

/// The edit that turns one well-formed world into another.
std::vector<Assignment> edit_between(const World& before, const World& after);

/// The same, where it is known what may differ. `entities` holds, once each, all that do, and the
/// portals, contents and members of any that changes its kind.
std::vector<Assignment> edit_between(const World& before, const World& after,
                                     const std::vector<EntityId>& entities);

}  // namespace elsewhen
