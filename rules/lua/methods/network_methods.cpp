
#include "elsewhen/networks.h"

#include "lua/binding/userdata.h"
#include "terrain.h"
#include "values/names.h"
#include "world_methods.h"

/// The methods of `world` that ask about a layer as a whole.

namespace elsewhen {
namespace {

/// Such a question looks at every portal, once in each round.
void charge_for_a_survey(Binding& binding, std::int64_t rounds = 1) {
  constexpr std::int64_t cost_of_a_stat = 4;  // In instructions.
  const auto stats = static_cast<std::int64_t>(binding.scene().world().size());
  Sandbox::charge(binding.lua(), cost_of_a_stat * rounds * stats);
}

void push_amounts(Binding& binding, const std::map<EntityId, double>& amounts) {
  lua_newtable(binding.lua());
  for (const auto& [entity, amount] : amounts) {
    binding.push(entity);
    push_amount(binding.lua(), amount);
    lua_rawset(binding.lua(), -3);
  }
}

int tree(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  lua_settop(lua, 2);
  binding.check_fields(2, {"layer", "forbidden", "cost"});
  const Terrain terrain = terrain_at(binding, 2);
  const Binding::Lock lock(binding);
  charge_for_a_survey(binding);
  const SpanningTree found = spanning_tree(binding.scene().world(), terrain);
  binding.push_sequence(found.portals);
  push_amount(lua, found.cost);
  return 2;
}

int flow(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int settings = 4;
  lua_settop(lua, settings);
  binding.check_fields(settings, {"layer", "forbidden", "capacity"});
  const EntityId source = end_at(binding, 2);
  const EntityId sink = end_at(binding, 3);
  const Terrain terrain = terrain_at(binding, settings, "capacity", "capacity");
  const Binding::Lock lock(binding);
  charge_for_a_survey(binding);
  const Flow found = maximum_flow(binding.scene().world(), source, sink, terrain);
  push_amount(lua, found.amount);
  push_amounts(binding, found.portals);
  binding.push_sequence(found.cut);
  return 3;
}

int central(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  lua_settop(lua, 2);
  binding.check_fields(2, {"by", "layer", "forbidden", "cost"});
  Centrality measure = Centrality::betweenness;
  if (binding.push_field(2, "by") != LUA_TNIL) {
    const std::string by = binding.text_at(-1, "the measure").str();
    // In the order of Centrality.
    measure = static_cast<Centrality>(
        index_among("measure of centrality called", by, {"betweenness", "closeness", "degree"}));
  }
  const Terrain terrain = terrain_at(binding, 2);
  const Binding::Lock lock(binding);
  const World& world = binding.scene().world();
  // All measures but the degree search from every place.
  charge_for_a_survey(binding,
                      measure == Centrality::degree ? 1 : 1 + std::ssize(world.all(kinds::place)));
  push_amounts(binding, centrality(world, measure, terrain));
  return 1;
}

int order(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  lua_settop(lua, 2);
  binding.check_fields(2, {"layer", "forbidden"});
  const Terrain terrain = terrain_at(binding, 2);
  const Binding::Lock lock(binding);
  charge_for_a_survey(binding);
  const Ordering found = topological_order(binding.scene().world(), terrain);
  if (found.cycle.empty()) {
    binding.push_sequence(found.entities);
    return 1;
  }
  lua_pushnil(lua);
  binding.push_sequence(found.cycle);
  return 2;
}

}  // namespace

void add_network_methods(lua_State* lua) {
  add_methods(lua, {{"spanning_tree", guarded<tree>},
                    {"max_flow", guarded<flow>},
                    {"centrality", guarded<central>},
                    {"topological_order", guarded<order>}});
}

}  // namespace elsewhen
