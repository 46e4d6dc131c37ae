#include "census.h"

#include "elsewhen/piles.h"
#include "elsewhen/stats.h"

namespace elsewhen::ide {

Census take_census(const World& world, const Look& look, BoardMemory& memory) {
  Census census;
  for (const EntityId& thing : world.all(kinds::thing)) {
    ++census.things;
    memory.number_of(world.get(thing, keys::type));
    if (world.get(thing, keys::location).is_nil() && world.is(thing, kinds::thing) &&
        !is_pile(world, thing) && !look.appearance(world, thing).hidden) {
      census.nowhere.insert(thing);
    }
  }
  return census;
}

}  // namespace elsewhen::ide
