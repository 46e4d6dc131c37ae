#include "picks.h"

#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "map/containers.h"

namespace elsewhen::ide {

bool is_on_board(const World& world, const Value& pick) {
  return pick.is(ValueType::entity) &&
         world.is(outermost_of(world, pick.as_entity()), kinds::place);
}

std::optional<Portrait> card_of(const Frame& frame, const Value& pick) {
  const World& world = *frame.world;
  if (pick.is(ValueType::text)) {
    return frame.game->look.portrait_of_type(world, pick.as_text(),
                                             player_to_move(world).value_or(world_entity));
  }
  if (pick.is(ValueType::entity) && world.is(pick.as_entity(), kinds::thing) &&
      !is_on_board(world, pick)) {
    return frame.game->look.portrait(world, pick.as_entity());
  }
  return std::nullopt;
}

}  // namespace elsewhen::ide
