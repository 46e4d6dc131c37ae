#include "terrain.h"

#include <cmath>
#include <unordered_set>
#include <utility>

namespace elsewhen {
namespace {

/// What looking at one portal in a search counts as, in instructions.
constexpr std::int64_t cost_of_a_look = 20;

/// Calls the function at a stack index with entities, and returns its answer.
Value ask(Binding& binding, int function, std::initializer_list<EntityId> arguments) {
  lua_pushvalue(binding.lua(), function);
  for (const EntityId& argument : arguments) {
    binding.push(argument);
  }
  lua_call(binding.lua(), static_cast<int>(arguments.size()), 1);
  Value answer = binding.value_at(-1);
  lua_pop(binding.lua(), 1);
  return answer;
}

}  // namespace

Text layer_at(const Binding& binding, int index) {
  return lua_isnoneornil(binding.lua(), index) ? default_layer
                                               : binding.text_at(index, "the layer");
}

Estimate estimate_at(Binding& binding, int settings) {
  if (binding.push_field(settings, "estimate") == LUA_TNIL) {
    return {};
  }
  return
      [&binding, function = lua_gettop(binding.lua())](const EntityId& from, const EntityId& to) {
        return ask(binding, function, {from, to}).as_real();
      };
}

Terrain terrain_at(Binding& binding, int settings, const Key& usual_cost, const char* cost_field) {
  lua_State* lua = binding.lua();
  Terrain terrain;
  binding.push_field(settings, "layer");
  terrain.layer = layer_at(binding, -1);

  if (const int type = binding.push_field(settings, "forbidden"); type == LUA_TFUNCTION) {
    terrain.forbidden = [&binding, function = lua_gettop(lua)](const EntityId& place) {
      return ask(binding, function, {place}).is_true();
    };
  } else if (type != LUA_TNIL) {
    std::unordered_set<EntityId> places;
    for (const Value& place : binding.list_at(-1, "the forbidden places")) {
      places.emplace(place.view());
    }
    terrain.forbidden = [places = std::move(places)](const EntityId& place) {
      return places.contains(place);
    };
  }

  const int type = binding.push_field(settings, cost_field);
  const Key stat =
      type == LUA_TNIL || type == LUA_TFUNCTION ? usual_cost : binding.text_at(-1, "the cost");
  terrain.cost = [&binding, type, stat,
                  function = lua_gettop(lua)](const EntityId& portal) -> std::optional<double> {
    Sandbox::charge(binding.lua(), cost_of_a_look);
    if (type == LUA_TFUNCTION) {
      const Value cost = ask(binding, function, {portal});
      return cost.is_true() ? std::optional(cost.as_real()) : std::nullopt;
    }
    const Value& cost = binding.scene().world().get(portal, stat);
    return cost.is_nil() ? 1 : cost.as_real();
  };
  return terrain;
}

EntityId end_at(Binding& binding, int index) {
  EntityId entity = binding.entity_at(index, "the place");
  if (!binding.scene().world().exists(entity)) {
    throw Error(ErrorKind::bad_request, "'" + entity.str() + "' does not exist");
  }
  return entity;
}

void push_amount(lua_State* lua, double amount) {
  if (lua_Integer whole = 0; std::floor(amount) == amount && lua_numbertointeger(amount, &whole)) {
    lua_pushinteger(lua, whole);
  } else {
    lua_pushnumber(lua, amount);
  }
}

}  // namespace elsewhen
