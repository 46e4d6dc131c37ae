#include "elsewhen/squares.h"

#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "world_methods.h"

/// The methods of `world` that go by the `x` and `y` of places.

namespace elsewhen {
namespace {

/// What looking at one square counts as, in instructions.
constexpr std::int64_t cost_of_a_square = 4;

Direction direction_at(const Binding& binding, int index) {
  return {binding.integer_at(index, "the step in x"),
          binding.integer_at(index + 1, "the step in y")};
}

void push_or_nil(Binding& binding, const EntityId* entity) {
  if (entity != nullptr) {
    binding.push(*entity);
  } else {
    lua_pushnil(binding.lua());
  }
}

int square(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Entry* place =
      binding.scene().world().find(Square{binding.integer_at(2, "x"), binding.integer_at(3, "y")});
  push_or_nil(binding, place != nullptr ? &place->name : nullptr);
  return 1;
}

int ray_from(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId start = binding.entity_at(2, "the start");
  binding.push_sequence(ray(binding.scene().world(), start, direction_at(binding, 3)));
  return 1;
}

int slide_from(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId start = binding.entity_at(2, "the start");
  const World& world = binding.scene().world();
  const Direction direction = direction_at(binding, 3);
  const Slide slid = lua_isnoneornil(lua, 5)
                         ? slide(world, start, direction)
                         : slide(world, start, direction, binding.text_at(5, "a stat's name"));
  Sandbox::charge(lua, cost_of_a_square * slid.steps);
  binding.push(*slid.place);
  push_or_nil(binding, slid.blocker);
  lua_pushinteger(lua, slid.steps);
  return 3;
}

int line(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId piece = binding.entity_at(2, "what the line goes through");
  const std::int64_t length =
      longest_line(binding.scene().world(), piece,
                   lua_isnoneornil(lua, 3) ? keys::owner : binding.text_at(3, "a stat's name"));
  // It has looked along four lines, of which this is the longest.
  Sandbox::charge(lua, 4 * cost_of_a_square * length);
  lua_pushinteger(lua, length);
  return 1;
}

}  // namespace

void add_square_methods(lua_State* lua) {
  add_methods(lua, {{"square", guarded<square>},
                    {"ray", guarded<ray_from>},
                    {"slide", guarded<slide_from>},
                    {"line", guarded<line>}});
}

}  // namespace elsewhen
