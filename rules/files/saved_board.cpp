#include "elsewhen/saved_board.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/editor.h"
#include "elsewhen/saved_map.h"
#include "elsewhen/stats.h"

#include "data/json_file.h"
#include "edits/edit_between.h"
#include "values/names.h"

namespace elsewhen {
namespace {

bool is_on_board(const World& world, const EntityId& entity) {
  return world.is(entity, kinds::place) || world.is(entity, kinds::portal) ||
         world.is(entity, kinds::thing);
}

/// These always hold an entity, so the file has just its name.
bool holds_entity(const Key& key) {
  return key == keys::location || key == keys::origin || key == keys::destination;
}

std::string section(const World& world, const Text& kind) {
  std::vector<std::string> lines;
  for (const EntityId& entity : world.of_kind(kind)) {
    Value::Map stats;
    for (const auto& [key, value] : world.stats(entity)) {
      if (key == keys::member_of) {
        const std::vector<Text> names = names_in(value);
        stats.emplace_back(key, Value::list({names.begin(), names.end()}));
      } else if (key != keys::kind && !is_engines_key(key) &&
                 (key != keys::layer || value != Value(default_layer))) {
        stats.emplace_back(key, holds_entity(key) ? Value(value.view()) : value);
      }
    }
    lines.push_back(json_member(entity.name(), spaced_json(Value::map(std::move(stats)))));
  }
  return json_object(lines, 1);
}

/// Those that have members on the board, or a portal.
Value characters_needed(const World& world) {
  Value::List names;
  const auto is_piece = [&world](const EntityId& member) { return is_on_board(world, member); };
  for (const EntityId& character : world.of_kind(kinds::character)) {
    if (std::ranges::any_of(world.members(character), is_piece) ||
        !world.exits(character).empty() || !world.entrances(character).empty()) {
      names.emplace_back(character.name());
    }
  }
  return Value::list(std::move(names));
}

EntityId entity_in(const Field& field) {
  if (!field.value().is(ValueType::entity) && !field.value().is(ValueType::text)) {
    field.refuse("a name");
  }
  return EntityId(field.value().view());
}

/// Makes the entity, but leaves a thing nowhere: its container may come later in the file.
void create(Editor& editor, const Text& kind, const Field& field) {
  const EntityId name(to_label(field.key()));
  std::vector<Stat> stats;
  for (const Field& stat : field.entries()) {
    const Key key = to_label(stat.key());
    if (key != keys::member_of && (key != keys::location || kind != kinds::thing)) {
      stats.push_back({key, stat.value()});
    }
  }
  if (kind == kinds::portal) {
    const EntityId origin = entity_in(field.at(keys::origin));
    const EntityId destination = entity_in(field.at(keys::destination));
    field.checking([&] { editor.connect(origin, destination, stats, name); });
  } else {
    field.checking([&] { editor.create(kind, name, stats); });
  }
  for (const Field& membership : field.at(keys::member_of).items()) {
    const EntityId character = entity_in(membership);
    membership.checking([&] { editor.join(name, character); });
  }
}

std::vector<std::string> sections_of(const World& world) {
  std::vector<std::string> sections{json_member("places", section(world, kinds::place)),
                                    json_member("portals", section(world, kinds::portal)),
                                    json_member("things", section(world, kinds::thing))};
  if (const Value characters = characters_needed(world); !characters.as_list().empty()) {
    sections.push_back(json_member("characters", spaced_json(characters)));
  }
  return sections;
}

World world_in(const Field& root) {
  World board;
  board.put(world_entity, keys::kind, kinds::world);
  Journal journal(board);
  journal.begin_effect({});
  Editor editor(journal);
  for (const Field& stat : root.at("world").entries()) {
    stat.checking([&] { editor.set(world_entity, to_label(stat.key()), stat.value()); });
  }
  for (const Field& character : root.at("characters").items()) {
    const EntityId name = entity_in(character);
    character.checking([&] { editor.create(kinds::character, name); });
  }
  for (const Field& place : root.at("places").entries()) {
    create(editor, kinds::place, place);
  }
  const std::vector<Field> things = root.at("things").entries();
  for (const Field& thing : things) {
    create(editor, kinds::thing, thing);
  }
  for (const Field& thing : things) {
    if (const Field location = thing.at(keys::location); location.is_given()) {
      const EntityId container = entity_in(location);
      location.checking(
          [&] { editor.set(EntityId(to_label(thing.key())), keys::location, container); });
    }
  }
  for (const Field& portal : root.at("portals").entries()) {
    create(editor, kinds::portal, portal);
  }
  return board;
}

}  // namespace

std::string write_board(const World& world) {
  return json_object(sections_of(world), 0) + "\n";
}

World read_board(std::string_view text) {
  const JsonFile file(board_file, text);
  file.root().allow({"places", "portals", "things", "characters"});
  return world_in(file.root());
}

std::string write_saved_map(const World& map) {
  std::vector<std::string> stats;
  for (const auto& [key, value] : map.stats(world_entity)) {
    if (key != keys::kind) {
      stats.push_back(json_member(key, spaced_json(value)));
    }
  }
  std::vector<std::string> sections = sections_of(map);
  sections.push_back(json_member("world", json_object(stats, 1)));
  return json_object(sections, 0) + "\n";
}

World read_saved_map(std::string_view text) {
  const JsonFile file(map_file, text);
  file.root().allow({"places", "portals", "things", "characters", "world"});
  return world_in(file.root());
}

std::vector<Assignment> lay_board(const World& world, const World& board) {
  World wanted = board;
  for (const EntityId& entity : world.entities()) {
    if (is_on_board(world, entity)) {
      continue;
    }
    if (is_on_board(board, entity)) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("the game has a {} called '{}', so the board cannot use that name",
                              to_label(world.get(entity, keys::kind)), entity.view()),
                  {.where = std::string(board_file)});
    }
    for (const auto& [key, value] : world.stats(entity)) {
      wanted.put(entity, key, value);
    }
  }
  return edit_between(world, wanted);
}

}  // namespace elsewhen
