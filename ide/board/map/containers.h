#pragma once

#include <vector>

#include "elsewhen/world.h"

namespace elsewhen::ide {

/// The entity, the thing that holds it, and so on outwards.
std::vector<EntityId> containers_of(const World& world, const EntityId& entity);

/// The last of those: the place that a thing is in at any depth, if it is in one.
EntityId outermost_of(const World& world, const EntityId& entity);

}  // namespace elsewhen::ide
