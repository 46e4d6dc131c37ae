#include "containers.h"

#include "elsewhen/stats.h"

namespace elsewhen::ide {

std::vector<EntityId> containers_of(const World& world, const EntityId& entity) {
  constexpr std::size_t deepest = 64;
  std::vector<EntityId> chain{entity};
  while (chain.size() < deepest && world.get(chain.back(), keys::location).is(ValueType::entity)) {
    chain.push_back(world.get(chain.back(), keys::location).as_entity());
  }
  return chain;
}

EntityId outermost_of(const World& world, const EntityId& entity) {
  return containers_of(world, entity).back();
}

}  // namespace elsewhen::ide
