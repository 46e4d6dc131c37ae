#include <algorithm>
#include <optional>

#include "elsewhen/grid.h"

#include "lua/binding/binding.h"
#include "lua/binding/entity_stats.h"
#include "lua/binding/userdata.h"
#include "referee/lay_map.h"
#include "rulebook/selector.h"
#include "values/names.h"
#include "world_methods.h"

/// The methods of `world` that find, make and destroy entities.

namespace elsewhen {
namespace {

/// What making or destroying an entity counts as, in instructions.
constexpr std::int64_t cost_of_an_entity = 20;

std::vector<Stat> new_stats_at(Binding& binding, int index) {
  std::vector<Stat> stats = binding.stats_at(index);
  for (auto& [key, value] : stats) {
    resolve_names(key, value);
  }
  return stats;
}

int get(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId entity = binding.entity_at(2, "what to get");
  if (binding.scene().world().exists(entity)) {
    binding.push(entity);
  } else {
    lua_pushnil(lua);
  }
  return 1;
}

int effective(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId entity = binding.entity_at(2, "the entity");
  Sandbox::charge(lua, cost_of_an_entity);
  binding.push(binding.scene().effective(entity, binding.text_at(3, "a stat's name")));
  return 1;
}

int all(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push_sequence(binding.scene().world().all(binding.text_at(2, "the type or kind")));
  return 1;
}

int contents(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push_sequence(binding.scene().world().contents(binding.entity_at(2, "the container")));
  return 1;
}

int at(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntitySet& things = binding.scene().world().contents(binding.entity_at(2, "the place"));
  if (things.empty()) {
    lua_pushnil(lua);
  } else {
    binding.push(things.front());
  }
  return 1;
}

int members(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const World& world = binding.scene().world();
  const EntitySet& all = world.members(binding.entity_at(2, "the character"));
  if (lua_isnoneornil(lua, 3)) {
    binding.push_sequence(all);
    return 1;
  }
  const Selector wanted(binding.text_at(3, "the type or kind"));
  Sandbox::charge(lua, 4 * std::ssize(all));
  std::vector<EntityId> some;
  std::ranges::copy_if(all, std::back_inserter(some),
                       [&](const EntityId& each) { return wanted.suits(world, each); });
  binding.push_sequence(some);
  return 1;
}

int characters(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Value& all =
      binding.scene().world().get(binding.entity_at(2, "the member"), keys::member_of);
  binding.push_sequence(all.is_nil() ? Value::List{} : all.as_list());
  return 1;
}

int is_member(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId entity = binding.entity_at(2, "the member");
  binding.push(
      binding.scene().world().members(binding.entity_at(3, "the character")).contains(entity));
  return 1;
}

/// Takes `(name, stats)`, `(nil, stats)` or `(stats)`.
template <const Text* Kind>
int create(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const bool stats_first = binding.is_table(2);
  std::optional<EntityId> name;
  if (!stats_first && !lua_isnoneornil(lua, 2)) {
    name = binding.entity_at(2, "the name");
  }
  const std::vector<Stat> stats = new_stats_at(binding, stats_first ? 2 : 3);
  Sandbox::charge(lua, cost_of_an_entity);
  binding.push(create_in(binding.unlocked_scene(), *Kind, name, stats));
  return 1;
}

/// Naming a portal looks at those that already join the same two ends.
std::int64_t parallel_portals(const World& world, const EntityId& origin,
                              const EntityId& destination, const std::vector<Stat>& stats) {
  const auto given = std::ranges::find(stats, keys::layer, &Stat::key);
  const Text layer = given != stats.end() && given->value.is(ValueType::text)
                         ? given->value.as_text()
                         : default_layer;
  const Links& links = world.exits(origin);
  std::int64_t count = 0;
  for (auto link = links.lower_bound({layer, destination, {}});
       link != links.end() && link->layer == layer && link->far_end == destination; ++link) {
    ++count;
  }
  return count;
}

/// Whether a `name` among a portal's stats names it. One name could not serve a pair of portals.
enum class Naming : std::uint8_t { by_stat, by_ends };

/// Makes a portal from the entity at one index to that at another.
void push_portal(Binding& binding, int from, int to, Naming naming) {
  const EntityId origin = binding.entity_at(from, "a portal's end");
  const EntityId destination = binding.entity_at(to, "a portal's end");
  std::vector<Stat> stats = binding.stats_at(4);
  std::optional<EntityId> name;
  if (const auto given = std::ranges::find(stats, keys::name, &Stat::key);
      naming == Naming::by_stat && given != stats.end()) {
    name = EntityId(given->value.as_text());
    stats.erase(given);
  }
  Scene& scene = binding.unlocked_scene();
  const std::int64_t looked_at =
      name ? 0 : parallel_portals(scene.world(), origin, destination, stats);
  Sandbox::charge(binding.lua(), cost_of_an_entity * (1 + looked_at));
  binding.push(scene.edit().connect(origin, destination, stats, name));
}

int portal(lua_State* lua) {
  push_portal(Binding::of_world(lua), 2, 3, Naming::by_stat);
  return 1;
}

int connect(lua_State* lua) {
  lua_settop(lua, 4);
  push_portal(Binding::of_world(lua), 2, 3, Naming::by_ends);
  push_portal(Binding::of_world(lua), 3, 2, Naming::by_ends);
  return 2;
}

/// By the stats that it will write, before it does. The set-up pays little, so that it can afford a
/// large world.
std::int64_t cost_of_grid(const Grid& grid, const Scene& scene) {
  // One that has more places is refused for that.
  constexpr std::int64_t most_places = 2'000'000;
  if (grid.width < 1 || grid.height < 1 || grid.width > most_places / grid.height) {
    return 0;
  }
  constexpr std::int64_t stats_in_portals = 16;
  const std::int64_t stats =
      3 + std::ssize(grid.stats) + (grid.portals == Grid::Portals::none ? 0 : stats_in_portals);
  const bool sets_up = scene.turn() == Turn(0) && !scene.can_play();
  return grid.width * grid.height * stats * (sets_up ? 4 : 2 * cost_of_an_entity);
}

int grid(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int settings = 4;
  lua_settop(lua, settings);
  binding.check_fields(settings, {"name", "portals", "layer", "stats"});
  Grid shape{.width = binding.integer_at(2, "the width"),
             .height = binding.integer_at(3, "the height")};
  if (binding.push_field(settings, "portals") != LUA_TNIL) {
    const std::string portals = binding.text_at(-1, "the portals").str();
    // In the order of Grid::Portals.
    shape.portals = static_cast<Grid::Portals>(
        index_among("choice of portals", portals, {"none", "orthogonal", "all", "hex"}));
  }
  if (binding.push_field(settings, "layer") != LUA_TNIL) {
    shape.layer = binding.text_at(-1, "the layer");
  }
  binding.push_field(settings, "stats");
  shape.stats = binding.stats_at(-1);
  if (binding.push_field(settings, "name") != LUA_TNIL) {
    shape.name = [&binding, lua, namer = lua_gettop(lua)](std::int64_t x, std::int64_t y) {
      lua_pushvalue(lua, namer);
      lua_pushinteger(lua, x);
      lua_pushinteger(lua, y);
      lua_call(lua, 2, 1);
      EntityId name(binding.text_at(-1, "a place's name"));
      lua_pop(lua, 1);
      return name;
    };
  }
  Sandbox::charge(lua, cost_of_grid(shape, binding.scene()));
  binding.push_sequence(grid_in(binding.unlocked_scene(), shape));
  return 1;
}

int destroy(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  Sandbox::charge(lua, cost_of_an_entity);
  binding.unlocked_scene().edit().destroy(binding.entity_at(2, "what to destroy"));
  return 0;
}

template <void (Editor::*Verb)(const EntityId&, const EntityId&)>
int change_membership(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId entity = binding.entity_at(2, "the member");
  (binding.unlocked_scene().edit().*Verb)(entity, binding.entity_at(3, "the character"));
  return 0;
}

}  // namespace

void add_entity_methods(lua_State* lua) {
  add_methods(lua, {{"get", guarded<get>},
                    {"effective", guarded<effective>},
                    {"all", guarded<all>},
                    {"contents", guarded<contents>},
                    {"at", guarded<at>},
                    {"members", guarded<members>},
                    {"characters", guarded<characters>},
                    {"is_member", guarded<is_member>},
                    {"place", guarded<create<&kinds::place>>},
                    {"thing", guarded<create<&kinds::thing>>},
                    {"character", guarded<create<&kinds::character>>},
                    {"portal", guarded<portal>},
                    {"connect", guarded<connect>},
                    {"grid", guarded<grid>},
                    {"destroy", guarded<destroy>},
                    {"join", guarded<change_membership<&Editor::join>>},
                    {"leave", guarded<change_membership<&Editor::leave>>}});
}

}  // namespace elsewhen
