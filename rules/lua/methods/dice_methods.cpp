#include "elsewhen/piles.h"

#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "own_dice.h"
#include "world_methods.h"

/// The methods of `world` that draw dice. Each takes the name of a stream as its last argument.

namespace elsewhen {
namespace {

Draw draw(Binding& binding, int stream) {
  if (auto* own = static_cast<OwnDice*>(lua_touserdata(binding.lua(), lua_upvalueindex(1)))) {
    return own->luck.part(own->drawn++);
  }
  Scene& scene = binding.unlocked_scene();
  return lua_isnoneornil(binding.lua(), stream)
             ? scene.draw()
             : scene.draw(binding.text_at(stream, "the stream's name"));
}

/// As `math.random`, with its arguments from index `first`.
int random_from(Binding& binding, int first) {
  lua_State* lua = binding.lua();
  int numbers = lua_gettop(lua) - first + 1;
  if (numbers > 0 && lua_type(lua, -1) == LUA_TSTRING) {
    --numbers;
  }
  if (numbers == 0) {
    lua_pushnumber(lua, draw(binding, first).fraction());
    return 1;
  }
  const bool has_low = numbers > 1;
  const std::int64_t low = has_low ? binding.integer_at(first, "the lowest number") : 1;
  const int high_at = has_low ? first + 1 : first;
  const std::int64_t high = binding.integer_at(high_at, "the highest number");
  lua_pushinteger(lua, draw(binding, high_at + 1).between(low, high));
  return 1;
}

int random(lua_State* lua) {
  return random_from(Binding::of_world(lua), 2);
}

int chance(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  if (lua_type(lua, 2) != LUA_TNUMBER) {
    binding.refuse(2, "the chance", "a number from 0 to 1");
  }
  binding.push(draw(binding, 3).fraction() < lua_tonumber(lua, 2));
  return 1;
}

/// The length of the list at index 2. Its items stay in Lua, so they may be anything.
lua_Integer length_of_list(const Binding& binding) {
  if (!binding.is_table(2)) {
    binding.refuse(2, "what to draw from", "a list");
  }
  return luaL_len(binding.lua(), 2);
}

int choose(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const lua_Integer length = length_of_list(binding);
  if (length < 1) {
    throw Error(ErrorKind::bad_request, "there is nothing to choose from an empty list");
  }
  lua_geti(lua, 2, draw(binding, 3).between(1, length));
  return 1;
}

int shuffle(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  if (binding.handle_at(2) != nullptr || lua_type(lua, 2) == LUA_TSTRING) {
    const EntityId pile = binding.entity_at(2, "the pile");
    Sandbox::charge(lua, 20 * std::ssize(cards_in(binding.scene().world(), pile)));
    const Draw order = draw(binding, 3);
    shuffle_pile(binding.scene().edit(), pile, order);
    return 0;
  }
  const lua_Integer length = length_of_list(binding);
  const Draw order = draw(binding, 3);
  lua_newtable(lua);
  // Each item takes a random place among those so far, whose holder moves to the end.
  for (lua_Integer next = 1; next <= length; ++next) {
    Sandbox::charge(lua, 8);
    const lua_Integer place = order.part(static_cast<std::uint64_t>(next)).between(1, next);
    lua_rawgeti(lua, -1, place);
    lua_rawseti(lua, -2, next);
    lua_geti(lua, 2, next);
    lua_rawseti(lua, -2, place);
  }
  return 1;
}

}  // namespace

int math_random(lua_State* lua) {
  return random_from(Binding::of(lua), 1);
}

void add_dice_methods(lua_State* lua) {
  add_methods(lua, {{"random", guarded<random>},
                    {"chance", guarded<chance>},
                    {"choose", guarded<choose>},
                    {"shuffle", guarded<shuffle>}});
}

}  // namespace elsewhen
