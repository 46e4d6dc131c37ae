
#include "elsewhen/paths.h"
#include "elsewhen/plans.h"

#include "lua/binding/userdata.h"
#include "terrain.h"
#include "world_methods.h"

/// The methods of `world` that follow portals.

namespace elsewhen {
namespace {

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
