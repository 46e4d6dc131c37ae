#include "lay_map.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/saved_map.h"

#include "edits/apply_edit.h"
#include "edits/edit_between.h"

namespace elsewhen {
namespace {

void begin_map_effect(Journal& journal) {
  journal.begin_effect(
      {.card = "imported_map", .source = fmt::format("{}:1", map_file), .subject = world_entity});
}

std::vector<Stat> plain_stats(const World& map, const EntityId& entity) {
  std::vector<Stat> stats = map.stats(entity);
  std::erase_if(stats, [](const Stat& stat) {
    return stat.key == keys::kind || stat.key == keys::member_of;
  });
  return stats;
}

bool joins_places(const World& map, const EntityId& portal) {
  return map.is(portal, kinds::portal) &&
         map.is(map.get(portal, keys::origin).as_entity(), kinds::place) &&
         map.is(map.get(portal, keys::destination).as_entity(), kinds::place);
}

void require_free(const World& world, const EntityId& name) {
  if (world.exists(name)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the game has a {} called '{}', so the map cannot use that name",
                            to_label(world.get(name, keys::kind)), name.view()),
                {.advice = "Rename it in the map."});
  }
}

/// The things of the set-up that give way to those of the map.
std::vector<EntityId> displaced_things(const World& world, const World& map) {
  std::set<Value> types;
  for (const EntityId& thing : map.of_kind(kinds::thing)) {
    types.insert(map.get(thing, keys::type));
  }
  std::vector<EntityId> things = world.of_kind(kinds::thing);
  if (std::ranges::none_of(things, [&](const EntityId& thing) {
        return types.contains(world.get(thing, keys::type));
      })) {
    std::erase_if(things, [&map](const EntityId& thing) { return !map.exists(thing); });
  }
  return things;
}

/// The world as it is to be, once all that lay_map() left out is there.
World furnished(World world, const World& map) {
  Journal journal(world);
  journal.begin_effect({});
  for (const EntityId& thing : displaced_things(world, map)) {
    Editor(journal).destroy(thing);
  }
  for (const EntityId& entity : map.entities()) {
    if (entity == world_entity || map.is(entity, kinds::place) || joins_places(map, entity)) {
      if (const Value& characters = map.get(entity, keys::member_of);
          world.exists(entity) && !characters.is_nil()) {
        world.put(entity, keys::member_of, characters);
      }
      continue;
    }
    if (world.get(entity, keys::kind) != map.get(entity, keys::kind)) {
      require_free(world, entity);
    }
    for (const auto& [key, value] : map.stats(entity)) {
      world.put(entity, key, value);
    }
  }
  return world;
}

void add_missing(Editor& editor, const EntityId& place, const std::vector<Stat>& stats) {
  for (const auto& [key, value] : stats) {
    if (editor.world().get(place, key).is_nil()) {
      editor.set(place, key, value);
    }
  }
}

}  // namespace

void lay_map(Journal& journal, const World& map) {
  begin_map_effect(journal);
  Editor editor(journal);
  add_missing(editor, world_entity, plain_stats(map, world_entity));
  for (const EntityId& place : map.of_kind(kinds::place)) {
    require_free(journal.world(), place);
    editor.create(kinds::place, place, plain_stats(map, place));
  }
  for (const EntityId& portal : map.all(kinds::portal)) {
    if (joins_places(map, portal)) {
      editor.connect(map.get(portal, keys::origin).as_entity(),
                     map.get(portal, keys::destination).as_entity(), plain_stats(map, portal),
                     portal);
    }
  }
}

void furnish_map(Journal& journal, const World& map) {
  if (map.of_kind(kinds::thing).empty() && map.of_kind(kinds::character).empty()) {
    return;
  }
  const World wanted = furnished(journal.world(), map);
  const Journal::Mark start = journal.mark();
  begin_map_effect(journal);
  apply_edit(journal, edit_between(journal.world(), wanted));
  journal.prune(start);
}

std::vector<EntityId> grid_in(Scene& scene, const Grid& grid) {
  const World* map = scene.map();
  if (map == nullptr || (grid.name && !map->is(grid.name(1, 1), kinds::place))) {
    return lay_grid(scene.edit(), grid);
  }
  std::vector<EntityId> places = map->of_kind(kinds::place);
  std::erase_if(places, [&](const EntityId& place) { return !scene.world().exists(place); });
  std::ranges::stable_sort(places, {}, [map](const EntityId& place) {
    return std::tie(map->get(place, keys::y), map->get(place, keys::x));
  });
  for (const EntityId& place : places) {
    add_missing(scene.edit(), place, grid.stats);
  }
  return places;
}

EntityId create_in(Scene& scene, const Text& kind, const std::optional<EntityId>& name,
                   const std::vector<Stat>& stats) {
  const World* map = scene.map();
  if (map == nullptr || !name || kind == kinds::character || !map->is(*name, kinds::place) ||
      !scene.world().exists(*name)) {
    return scene.edit().create(kind, name, stats);
  }
  if (kind == kinds::place) {
    add_missing(scene.edit(), *name, stats);
    return *name;
  }
  EntityId other = *name;
  for (int copy = 2; map->is(other, kinds::place); ++copy) {
    other = EntityId(fmt::format("{}#{}", name->view(), copy));
  }
  return scene.edit().create(kind, other, stats);
}

}  // namespace elsewhen
