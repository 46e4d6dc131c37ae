#include <algorithm>

#include "elsewhen/networks.h"

#include "terrain.h"
#include "userdata.h"

/// The methods of `world` that ask about a layer as a whole.

namespace elsewhen {
namespace {

/// Such a question looks at every portal, and some do so for every place.
void charge_for_a_survey(Binding& binding, bool for_every_place = false) {
  const World& world = binding.scene().world();
  const std::int64_t rounds = for_every_place ? 1 + std::ssize(world.all(kinds::place)) : 1;
  Sandbox::charge(binding.lua(), 4 * rounds * static_cast<std::int64_t>(world.size()));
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
  // In the order of Centrality.
  const std::vector<std::string> known{"betweenness", "closeness", "degree"};
  const std::string by = binding.push_field(2, "by") == LUA_TNIL
                             ? known.front()
                             : binding.text_at(-1, "the measure").str();
  const auto found = std::ranges::find(known, by);
  if (found == known.end()) {
    throw unknown_name("measure of centrality called", by, known);
  }
  const auto measure = static_cast<Centrality>(found - known.begin());
  const Terrain terrain = terrain_at(binding, 2);
  const Binding::Lock lock(binding);
  charge_for_a_survey(binding, measure != Centrality::degree);
  push_amounts(binding, centrality(binding.scene().world(), measure, terrain));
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
