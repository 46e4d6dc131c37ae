#include "map_outline.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/stats.h"
#include "elsewhen/value_json.h"

#include "map_attributes.h"

namespace elsewhen {
namespace {

/// A reader takes the first for a byte order mark, and XML forbids the others.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> awkward_characters{
    {{"\uFEFF", "\\ufeff"}, {"\xEF\xBF\xBE", "\\ufffe"}, {"\xEF\xBF\xBF", "\\uffff"}}};

bool is_printable(std::string_view text) {
  return std::ranges::none_of(
             text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }) &&
         std::ranges::none_of(awkward_characters, [text](const auto& awkward) {
           return text.find(awkward.first) != std::string_view::npos;
         });
}

/// Printable, and with no backslash before a quote, which DOT could not say.
std::string portable_json(Value::Map entries) {
  const std::string json = to_json(Value::map(std::move(entries)));
  std::string portable;
  for (std::string_view rest = json; !rest.empty();) {
    std::pair<std::string_view, std::string_view> change{rest.substr(0, 1), rest.substr(0, 1)};
    if (rest.starts_with("\\\"")) {
      change = {"\\\"", "\\u0022"};
    } else if (rest.starts_with("\\\\")) {
      change = {"\\\\", "\\u005c"};
    }
    for (const auto& awkward : awkward_characters) {
      change = rest.starts_with(awkward.first) ? awkward : change;
    }
    portable += change.second;
    rest.remove_prefix(change.first.size());
  }
  return portable;
}

/// The engine's other stats are about play, and no part of a board.
bool is_part_of_board(const Key& key) {
  return key != keys::kind && (!is_engines_key(key) || key == keys::member_of);
}

class Outliner {
public:
  Outliner(const World& world, const MapDialect& dialect) : world_(&world), dialect_(&dialect) {}

  MapFile outline() && {
    const std::vector<EntityId> entities = world_->entities();
    for (const EntityId& entity : entities) {
      if (world_->is(entity, kinds::place)) {
        add_node(entity);
      }
    }
    for (const EntityId& entity : entities) {
      if (world_->is(entity, kinds::portal)) {
        add_portal(entity);
      } else if (world_->is(entity, kinds::thing) && holder_of(entity).is_nil()) {
        add_thing(entity, others_);
      }
    }
    map_.stats = attributes_of(world_entity, {});
    for (const EntityId& character : characters_) {
      others_.emplace_back(character.name(), Value::map({{keys::kind, kinds::character}}));
    }
    if (!others_.empty()) {
      map_.stats.push_back({things_attribute, portable_json(std::move(others_))});
    }
    return std::move(map_);
  }

private:
  /// The place or thing that holds a thing, if that exists.
  Value holder_of(const EntityId& thing) const {
    const Value& location = world_->get(thing, keys::location);
    return location.is(ValueType::entity) && world_->exists(location.as_entity()) ? location : nil;
  }

  std::vector<Stat> board_stats(const EntityId& entity) {
    std::vector<Stat> stats = world_->stats(entity);
    std::erase_if(stats, [&entity](const Stat& stat) {
      return !is_part_of_board(stat.key) || (stat.key == keys::member_of && entity == world_entity);
    });
    if (const Value& characters = stat_in(stats, keys::member_of); !characters.is_nil()) {
      for (const Value& character : characters.as_list()) {
        characters_.insert(character.as_entity());
      }
    }
    return stats;
  }

  std::vector<Stat> attributes_of(const EntityId& entity, Value::Map exact) {
    std::vector<Stat> attributes;
    for (const auto& [key, value] : board_stats(entity)) {
      if (key == keys::origin || key == keys::destination ||
          (key == keys::layer && value == Value(default_layer))) {
        continue;
      }
      const Key& name = key == keys::layer ? layer_attribute : key;
      const Value shown = value.is(ValueType::entity) ? Value(value.view()) : value;
      const bool is_written = !shown.is(ValueType::list) && !shown.is(ValueType::map) &&
                              !key.view().starts_with("elsewhen_") && is_printable(key.view()) &&
                              is_printable(to_label(shown)) && dialect_->can_write(name, shown);
      if (is_written) {
        attributes.push_back({name, shown});
      }
      if (!is_written || shown != value || !dialect_->keeps(name, shown)) {
        exact.emplace_back(key, value);
      }
    }
    if (!exact.empty()) {
      attributes.push_back({exact_attribute, portable_json(std::move(exact))});
    }
    return attributes;
  }

  /// With all that is inside it.
  void add_thing(const EntityId& thing, Value::Map& things) {
    for (std::vector<EntityId> waiting{thing}; !waiting.empty();) {
      const EntityId next = waiting.back();
      waiting.pop_back();
      Value::Map stats;
      for (const auto& [key, value] : board_stats(next)) {
        if (key != keys::location || next != thing) {
          stats.emplace_back(key, value);
        }
      }
      things.emplace_back(next.name(), Value::map(std::move(stats)));
      std::ranges::copy(world_->contents(next), std::back_inserter(waiting));
    }
  }

  void add_node(const EntityId& place) {
    std::string name = place.str();
    Value::Map exact;
    if (!is_printable(name) || !dialect_->can_name(name)) {
      exact.emplace_back(keys::name, name);
      name = fmt::format("node{}", map_.nodes.size());
      while (world_->exists(EntityId(name))) {
        name += '_';
      }
    }
    std::vector<Stat> attributes = attributes_of(place, std::move(exact));
    Value::Map things;
    for (const EntityId& thing : world_->contents(place)) {
      add_thing(thing, things);
    }
    if (!things.empty()) {
      attributes.push_back({things_attribute, portable_json(std::move(things))});
    }
    indexes_.emplace(place, map_.nodes.size());
    map_.nodes.push_back({std::move(name), std::move(attributes)});
  }

  void add_portal(const EntityId& portal) {
    const Value& origin = world_->get(portal, keys::origin);
    const Value& destination = world_->get(portal, keys::destination);
    // Within a step, a portal may be half made.
    if (!can_be_an_end(origin) || !can_be_an_end(destination)) {
      return;
    }
    const auto from = indexes_.find(origin.as_entity());
    const auto to = indexes_.find(destination.as_entity());
    if (from == indexes_.end() || to == indexes_.end()) {
      add_other_portal(portal);
      return;
    }
    Value::Map exact;
    if (portal.view() !=
        usual_portal_name(from->first, to->first, world_->get(portal, keys::layer))) {
      exact.emplace_back(keys::name, portal.name());
    }
    map_.edges.push_back({from->second, to->second, true, attributes_of(portal, std::move(exact))});
  }

  bool can_be_an_end(const Value& end) const {
    return end.is(ValueType::entity) && (world_->is(end.as_entity(), kinds::place) ||
                                         world_->is(end.as_entity(), kinds::thing) ||
                                         world_->is(end.as_entity(), kinds::character));
  }

  /// One that joins things or characters.
  void add_other_portal(const EntityId& portal) {
    Value::Map stats{{keys::kind, kinds::portal}};
    for (const auto& [key, value] : board_stats(portal)) {
      stats.emplace_back(key, value);
      if ((key == keys::origin || key == keys::destination) &&
          world_->is(value.as_entity(), kinds::character)) {
        characters_.insert(value.as_entity());
      }
    }
    others_.emplace_back(portal.name(), Value::map(std::move(stats)));
  }

  const World* world_;
  const MapDialect* dialect_;
  MapFile map_;
  std::unordered_map<EntityId, std::size_t> indexes_;
  Value::Map others_;  ///< The entities that lie in no place.
  EntitySet characters_;
};

}  // namespace

MapFile outline_of(const World& world, const MapDialect& dialect) {
  return Outliner(world, dialect).outline();
}

}  // namespace elsewhen
