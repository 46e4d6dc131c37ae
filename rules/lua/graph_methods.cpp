#include <cmath>
#include <unordered_set>

#include "elsewhen/paths.h"
#include "elsewhen/plans.h"

#include "terrain.h"
#include "userdata.h"

/// The methods of `world` that follow portals.

namespace elsewhen {
namespace {

/// What looking at one portal in a search counts as, in instructions.
constexpr std::int64_t cost_of_a_look = 20;

Text layer_at(const Binding& binding, int index) {
  return lua_isnoneornil(binding.lua(), index) ? default_layer
                                               : binding.text_at(index, "the layer");
}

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

Estimate estimate_at(Binding& binding, int settings) {
  if (binding.push_field(settings, "estimate") == LUA_TNIL) {
    return {};
  }
  return
      [&binding, function = lua_gettop(binding.lua())](const EntityId& from, const EntityId& to) {
        return ask(binding, function, {from, to}).as_real();
      };
}

int neighbours(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId place = end_at(binding, 2);
  binding.push_sequence(binding.scene().world().neighbours(place, layer_at(binding, 3)));
  return 1;
}

template <const Links& (World::*Side)(const EntityId&) const>
int portals(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Links& links = (binding.scene().world().*Side)(end_at(binding, 2));
  std::vector<EntityId> found;
  for (auto [link, end] = in_layer(links, layer_at(binding, 3)); link != end; ++link) {
    found.push_back(link->portal);
  }
  binding.push_sequence(found);
  return 1;
}

int portal_between(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Links& links = binding.scene().world().exits(end_at(binding, 2));
  const Link first{layer_at(binding, 4), end_at(binding, 3), {}};
  const auto link = links.lower_bound(first);
  const bool found =
      link != links.end() && link->layer == first.layer && link->far_end == first.far_end;
  binding.push(found ? Value(link->portal) : nil);
  return 1;
}

int path(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int settings = 4;
  lua_settop(lua, settings);
  binding.check_fields(settings, {"layer", "forbidden", "cost", "estimate"});
  const EntityId start = end_at(binding, 2);
  const EntityId goal = end_at(binding, 3);
  const Terrain terrain = terrain_at(binding, settings);
  const Estimate estimate = estimate_at(binding, settings);
  const Binding::Lock lock(binding);
  const auto found = shortest_path(binding.scene().world(), start, goal, terrain, estimate);
  if (!found) {
    lua_pushnil(lua);
    return 1;
  }
  binding.push_sequence(found->places);
  push_amount(lua, found->cost);
  binding.push_sequence(found->portals);
  return 3;
}

int travel(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int settings = 4;
  lua_settop(lua, settings);
  binding.check_fields(settings, {"layer", "forbidden", "cost", "estimate"});
  Scene& scene = binding.unlocked_scene();
  const EntityId thing = end_at(binding, 2);
  const EntityId goal = end_at(binding, 3);
  const Terrain terrain = terrain_at(binding, settings, "length");
  const Estimate estimate = estimate_at(binding, settings);
  const Plan plan = [&] {
    const Binding::Lock lock(binding);
    return journey(scene.world(), thing, goal, scene.turn(), terrain, estimate);
  }();
  binding.push(scene.set_out(plan));
  lua_pushinteger(lua, plan.steps.back().turn.number);
  return 2;
}

int reach(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int settings = 3;
  lua_settop(lua, settings);
  binding.check_fields(settings, {"layer", "forbidden", "cost", "within"});
  const EntityId start = end_at(binding, 2);
  const Terrain terrain = terrain_at(binding, settings);
  std::optional<double> within;
  if (binding.push_field(settings, "within") != LUA_TNIL) {
    within = binding.value_at(-1).as_real();
  }
  const Binding::Lock lock(binding);
  binding.push_sequence(reachable(binding.scene().world(), start, terrain, within));
  return 1;
}

int groups(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int settings = 2;
  lua_settop(lua, settings);
  binding.check_fields(settings, {"layer", "forbidden", "cost"});
  const Terrain terrain = terrain_at(binding, settings);
  const Binding::Lock lock(binding);
  Sandbox::charge(lua, 4 * static_cast<std::int64_t>(binding.scene().world().size()));
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const std::vector<EntityId>& group : components(binding.scene().world(), terrain)) {
    binding.push_sequence(group);
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

}  // namespace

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

void add_graph_methods(lua_State* lua) {
  add_methods(lua, {{"neighbours", guarded<neighbours>},
                    {"exits", guarded<portals<&World::exits>>},
                    {"entrances", guarded<portals<&World::entrances>>},
                    {"portal_between", guarded<portal_between>},
                    {"path", guarded<path>},
                    {"travel", guarded<travel>},
                    {"reachable", guarded<reach>},
                    {"components", guarded<groups>}});
}

}  // namespace elsewhen
