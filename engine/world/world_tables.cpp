#include "world_tables.h"

#include <optional>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {
namespace {

bool can_be_looked_up(const Key& key, const Value& value) {
  switch (value.type()) {
    case ValueType::entity:
      return key == keys::subject;
    case ValueType::integer:
      return key == keys::due;
    case ValueType::text:
      return key == keys::pile;
    case ValueType::boolean:
      return value.is_true() && key.view().starts_with(awake_prefix);
    default:
      return false;
  }
}

/// An entity's stats as they are with one of them replaced.
struct StatsWith {
  const StatTable& stats;
  const Key& key;
  const Value& value;

  const Value& operator[](const Key& wanted) const {
    return wanted == key ? value : stats.get(wanted);
  }
};

std::optional<Square> square_of_place(const StatsWith& stats) {
  if (!stats[keys::kind].is_text(kinds::place)) {
    return std::nullopt;
  }
  const Value& x = stats[keys::x];
  const Value& y = stats[keys::y];
  if (!x.is(ValueType::integer) || !y.is(ValueType::integer)) {
    return std::nullopt;
  }
  return Square{x.as_integer(), y.as_integer()};
}

}  // namespace

World::Tables::Position World::Tables::open_new(const EntityId& name) {
  if (spare.empty()) {
    spare.push_back(static_cast<Position>(entries.size()));
    entries.emplace_back();
  }
  const Position position = spare.back();
  positions.insert(name, position);
  spare.pop_back();
  entries[position].name = name;
  return position;
}

const Entry* World::Tables::find_far_or_shared(Square square) const {
  Occupants occupants;
  if (is_in_corner(square)) {
    occupants = corner[index_in_corner(square)];
  } else if (const auto found = far_squares.find(square); found != far_squares.end()) {
    occupants = found->second;
  }
  if (occupants.count > 1) {
    throw Error(ErrorKind::bad_request,
                fmt::format("{} places have x = {} and y = {}, so that square is none of them",
                            occupants.count, square.x, square.y),
                {.advice = "Give each board columns of its own, with a gap between the boards."});
  }
  return occupants.count == 0 ? nullptr : &entries[occupants.positions];
}

void World::Tables::close(Position position) {
  spare.push_back(position);
  positions.erase(entries[position].name, position);
}

void World::Tables::index_location(Position thing, const Key& /*key*/, const Value& container,
                                   bool present) {
  if (!container.is(ValueType::entity)) {
    return;
  }
  const Position position = open(container.as_entity());
  if (present) {
    entries[position].contents.insert(entries[thing].name);
    return;
  }
  entries[position].contents.erase(entries[thing].name);
  // The thing's own entry is in use until its put ends.
  if (position != thing) {
    close_if_empty(position);
  }
}

void World::Tables::index_kind(Position entity, const Key& key, const Value& kind, bool present) {
  if (kind.is_text(kinds::portal) && present) {
    portals.insert(entity);
  } else if (kind.is_text(kinds::portal)) {
    portals.erase(entity);
  } else if (kind.is(ValueType::text)) {
    by_kind.set(kind.as_text(), entries[entity].name, present);
  }
  if (kind.is_text(kinds::place)) {
    index_square(entity, key, kind, present);
  }
}

void World::Tables::index_type(Position entity, const Key& /*key*/, const Value& type,
                               bool present) {
  if (type.is(ValueType::text)) {
    by_type.set(type.as_text(), entries[entity].name, present);
  }
}

void World::Tables::index_square(Position place, const Key& key, const Value& value, bool present) {
  const std::optional<Square> square = square_of_place({entries[place].stats, key, value});
  if (!square) {
    return;
  }
  entries[place].square = present ? square : std::nullopt;
  const bool is_near = is_in_corner(*square);
  Occupants& occupants = is_near ? corner[index_in_corner(*square)] : far_squares[*square];
  occupants.positions ^= place;
  occupants.count = present ? occupants.count + 1 : occupants.count - 1;
  if (!is_near && occupants.count == 0) {
    far_squares.erase(*square);
  }
}

void World::Tables::index_memberships(Position member, const Key& /*key*/, const Value& characters,
                                      bool present) {
  if (!characters.is(ValueType::list)) {
    return;
  }
  for (const Value& character : characters.as_list()) {
    if (character.is(ValueType::entity)) {
      members.set(character.as_entity(), entries[member].name, present);
    }
  }
}

void World::Tables::index_portal(Position portal, const Key& key, const Value& value,
                                 bool present) {
  const StatsWith stats{entries[portal].stats, key, value};
  const Value& origin = stats[keys::origin];
  const Value& destination = stats[keys::destination];
  const Value& layer = stats[keys::layer];
  if (origin.is(ValueType::entity) && destination.is(ValueType::entity) &&
      layer.is(ValueType::text)) {
    const EntityId& name = entries[portal].name;
    exits.set(origin.as_entity(), {layer.as_text(), destination.as_entity(), name}, present);
    entrances.set(destination.as_entity(), {layer.as_text(), origin.as_entity(), name}, present);
  }
}

void World::Tables::index_stat(Position entity, const Key& key, const Value& value, bool present) {
  if (!can_be_looked_up(key, value)) {
    return;
  }
  const std::pair stat(key, value);
  EntitySet& group = by_stat[stat];
  if (present) {
    group.insert(entries[entity].name);
  } else if (group.erase(entries[entity].name); group.empty()) {
    by_stat.erase(stat);
  }
}

}  // namespace elsewhen
