#include "connect_four.h"

#include "elsewhen/grid.h"
#include "elsewhen/scene.h"
#include "elsewhen/squares.h"

namespace {

using elsewhen::EntityId;
using elsewhen::Key;
using elsewhen::Scene;
using elsewhen::Value;

constexpr std::int64_t width = 7;
constexpr std::int64_t height = 6;

/// Of a slot: the player whose disc is in it.
constexpr Key disc{"disc"};

const elsewhen::Entry& top_of(const Scene& scene, const Value& column) {
  return *scene.world().find(elsewhen::Square{column.as_integer(), height});
}

bool has_room(const EntityId& /*player*/, const Scene& scene, const Value& column) {
  return top_of(scene, column).stats.get(disc).is_nil();
}

void drop(const EntityId& player, Scene& scene, const Value& column) {
  const EntityId top = top_of(scene, column).name;
  const EntityId slot = *slide(scene.world(), top, {.dy = -1}, disc).place;
  scene.set(slot, disc, player);
  if (longest_line(scene.world(), slot, disc) >= 4) {
    scene.win(player);
  } else if (slot == top && !scene.can_move(player)) {
    scene.finish();
  } else {
    scene.end_turn();
  }
}

}  // namespace

void declare_connect_four(elsewhen::Rulebook& game) {
  game.players({{"red"}, {"yellow"}});
  game.setup([](Scene& scene) {
    lay_grid(scene.edit(),
             {.width = width, .height = height, .portals = elsewhen::Grid::Portals::none});
  });
  game.prereq("room", "The column is not full.", has_room);
  game.action("drop", "Drop a disc. Four in a row win, and a full board draws.", drop);
  game.move({.name = "drop", .prereqs = {"room"}, .actions = {"drop"}},
            {.fixed_choices = {1, 2, 3, 4, 5, 6, 7}});
}
