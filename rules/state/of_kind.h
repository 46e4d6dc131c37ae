#pragma once

#include <vector>

#include "elsewhen/world.h"

namespace elsewhen {

/// As World::all(), but without the entities that only have that word as their `type`.
inline std::vector<EntityId> of_kind(const World& world, const Text& kind) {
  std::vector<EntityId> entities = world.all(kind);
  std::erase_if(entities, [&](const EntityId& entity) { return !world.is(entity, kind); });
  return entities;
}

}  // namespace elsewhen
