#include <algorithm>
#include <limits>

#include "elsewhen/piles.h"

#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "values/names.h"
#include "world_methods.h"

/// The methods of `world` for piles. `shuffle` is with those that draw dice.

namespace elsewhen {
namespace {

/// What ordering one card of a pile counts as, in instructions.
constexpr std::int64_t cost_of_a_card = 20;

std::optional<EntityId> viewer_at(Binding& binding, int index) {
  return lua_isnoneornil(binding.lua(), index)
             ? std::nullopt
             : std::optional(binding.entity_at(index, "the viewer"));
}

std::int64_t count_at(const Binding& binding, int index) {
  return lua_isnoneornil(binding.lua(), index) ? 1 : binding.integer_at(index, "the count");
}

/// Under how many cards one is to go: a number, `"bottom"`, or nil for the top.
std::size_t depth_at(Binding& binding, int index) {
  const Value given = binding.value_at(index);
  if (given.is_nil()) {
    return 0;
  }
  if (given == Value("bottom")) {
    return std::numeric_limits<std::size_t>::max();
  }
  const std::int64_t depth = binding.integer_at(index, "the depth");
  if (depth < 0) {
    binding.refuse(index, "the depth", "0 or more");
  }
  return static_cast<std::size_t>(depth);
}

/// It also charges for a look at each of the pile's cards.
EntityId pile_at(Binding& binding, int index) {
  EntityId pile = binding.entity_at(index, "the pile");
  Sandbox::charge(binding.lua(),
                  cost_of_a_card * std::ssize(binding.scene().world().contents(pile)));
  return pile;
}

int pile(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId name = binding.entity_at(2, "the pile's name");
  const Text sight = binding.text_at(3, "who sees the pile");
  require_among("sort of pile called", sight.str(),
                {piles::open.str(), piles::owner.str(), piles::closed.str()});
  std::vector<Stat> stats = binding.stats_at(4);
  for (auto& [key, value] : stats) {
    if ((key == keys::owner || key == keys::location) && value.is(ValueType::text)) {
      value = EntityId(value.as_text());
    }
  }
  stats.push_back({keys::pile, sight});
  binding.push(binding.unlocked_scene().edit().create(kinds::thing, name, stats));
  return 1;
}

int cards(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push_sequence(cards_in(binding.scene().world(), pile_at(binding, 2)));
  return 1;
}

int top(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const std::vector<EntityId> all = cards_in(binding.scene().world(), pile_at(binding, 2));
  binding.push(all.empty() ? nil : Value(all.front()));
  return 1;
}

int draw_cards(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  Scene& scene = binding.unlocked_scene();
  const std::vector<EntityId> drawn =
      top_cards(scene.world(), pile_at(binding, 2), count_at(binding, 4));
  const Value to = lua_isnoneornil(lua, 3) ? nil : Value(binding.entity_at(3, "where to"));
  luaL_checkstack(lua, static_cast<int>(drawn.size()) + LUA_MINSTACK, nullptr);
  for (const EntityId& card : drawn) {
    if (!to.is_nil()) {
      pile_at(binding, 3);  // Finding the top of that pile is charged for each card.
    }
    scene.set(card, keys::location, to);
    binding.push(card);
  }
  return static_cast<int>(drawn.size());
}

int put(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const std::size_t under = depth_at(binding, 4);
  const EntityId card = binding.entity_at(2, "the card");
  put_card(binding.unlocked_scene().edit(), card, pile_at(binding, 3), under);
  return 0;
}

int peek(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  std::vector<EntityId> seen = cards_in(binding.scene().world(), pile_at(binding, 2));
  seen.resize(static_cast<std::size_t>(
      std::clamp<std::int64_t>(count_at(binding, 3), 0, std::ssize(seen))));
  if (const std::optional<EntityId> viewer = viewer_at(binding, 4)) {
    for (const EntityId& card : seen) {
      reveal_card(binding.unlocked_scene().edit(), card, viewer);
    }
  }
  binding.push_sequence(seen);
  return 1;
}

int reveal(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  for (const EntityId& card : binding.entities_at(2, "the card")) {
    reveal_card(binding.unlocked_scene().edit(), card, viewer_at(binding, 3));
  }
  return 0;
}

}  // namespace

void add_pile_methods(lua_State* lua) {
  add_methods(lua, {{"pile", guarded<pile>},
                    {"cards", guarded<cards>},
                    {"top", guarded<top>},
                    {"draw", guarded<draw_cards>},
                    {"put", guarded<put>},
                    {"peek", guarded<peek>},
                    {"reveal", guarded<reveal>}});
}

}  // namespace elsewhen
