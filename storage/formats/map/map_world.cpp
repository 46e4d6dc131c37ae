#include "elsewhen/map_world.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/editor.h"
#include "elsewhen/stats.h"
#include "elsewhen/utf8.h"
#include "elsewhen/value_json.h"

#include "map_attributes.h"
#include "map_problems.h"

namespace elsewhen {
namespace {

/// Short enough for two of them to name a portal.
std::string shortened(std::string_view name) {
  constexpr std::size_t longest = 1900;
  return std::string(utf8_prefix(name, std::min(name.find('\0'), longest)));
}

bool is_the_engines(const Key& key) {
  return key.empty() || is_engines_key(key) || key == keys::name || key == keys::kind ||
         key == keys::location || key == keys::origin || key == keys::destination ||
         key == keys::layer;
}

/// The map that one of our own attributes holds as JSON.
Value map_in(const std::vector<Stat>& attributes, const Key& key) {
  const Value& json = stat_in(attributes, key);
  return json.is_nil() ? Value::map({}) : from_json(to_label(json));
}

std::vector<Stat> stats_in(const Value& map) {
  std::vector<Stat> stats;
  for (const auto& [key, value] : map.as_map()) {
    stats.push_back({key.as_text(), value});
  }
  return stats;
}

/// An entity's stats. They may include its `name`.
std::vector<Stat> stats_from(const std::vector<Stat>& attributes) {
  std::vector<Stat> stats;
  for (const auto& [key, value] : attributes) {
    if (key == layer_attribute) {
      stats.push_back({keys::layer, to_label(value)});
    } else if (key != exact_attribute && key != things_attribute) {
      Key own = shortened(key.view());
      while (is_the_engines(own) || (own != key && !stat_in(attributes, own).is_nil())) {
        own = "data_" + own.str();
      }
      stats.push_back({own, value});
    }
  }
  for (const auto& [key, value] : stats_in(map_in(attributes, exact_attribute))) {
    set_stat(stats, key, value);
  }
  return stats;
}

Value take_stat(std::vector<Stat>& stats, const Key& key) {
  Value value = stat_in(stats, key);
  set_stat(stats, key, nil);
  return value;
}

std::vector<Stat> for_the_way_back(std::vector<Stat> stats) {
  if (const Value bends = stat_in(stats, bends_key); bends.is(ValueType::list)) {
    set_stat(stats, bends_key, Value::list({bends.as_list().rbegin(), bends.as_list().rend()}));
  }
  return stats;
}

class WorldBuilder {
public:
  WorldBuilder(World& world, const MapFile& map, const EntitySet& taken)
      : map_(&map), taken_(&taken), journal_(world), editor_(journal_) {
    journal_.begin_effect({});
  }

  void build() {
    for (const auto& [key, value] : stats_from(map_->stats)) {
      editor_.set(world_entity, key, value);
    }
    add_places();
    for (std::size_t node = 0; node < places_.size(); ++node) {
      add_entities(map_->nodes[node].stats, places_[node]);
    }
    add_entities(map_->stats, nil);
    add_portals();
    for (const auto& [entity, key, value] : links_) {
      link(entity, key, value);
    }
  }

private:
  /// A stat that has to wait until all entities are there.
  struct Waiting {
    EntityId entity;
    Key key;
    Value value;
  };

  struct Portal {
    Value name;
    std::vector<Stat> stats;
  };

  /// `wanted`, or else the first of `wanted#2`, `wanted#3` … that is free.
  EntityId free_name(const std::string& wanted) {
    EntityId name(wanted);
    while (editor_.world().exists(name) || taken_->contains(name)) {
      name = EntityId(fmt::format("{}#{}", wanted, ++copies_[wanted] + 1));
    }
    return name;
  }

  void wait_with(const EntityId& entity, std::vector<Stat>& stats, const Key& key) {
    if (const Value value = take_stat(stats, key); !value.is_nil()) {
      links_.push_back({entity, key, value});
    }
  }

  void link(const EntityId& entity, const Key& key, const Value& value) {
    if (key == keys::location) {
      editor_.set(entity, key, value);
      return;
    }
    for (const Value& character : value.as_list()) {
      editor_.join(entity, character.as_entity());
    }
  }

  bool is_reserved(const std::string& name) const {
    return name.empty() || name == world_entity.view() || name.starts_with(rule_prefix) ||
           taken_->contains(EntityId(name));
  }

  void add_places() {
    places_.resize(map_->nodes.size());
    // Those that must be renamed come last, so that they take no other's name.
    for (const bool reserved : {false, true}) {
      for (std::size_t node = 0; node < places_.size(); ++node) {
        std::vector<Stat> stats = stats_from(map_->nodes[node].stats);
        const Value exact = take_stat(stats, keys::name);
        const std::string name =
            exact.is_nil() ? shortened(map_->nodes[node].name) : to_label(exact);
        if (is_reserved(name) != reserved) {
          continue;
        }
        if (reserved) {
          offer_stat(stats, "label", name);
        }
        places_[node] = free_name(reserved ? "place_" + name : name);
        wait_with(places_[node], stats, keys::member_of);
        editor_.create(kinds::place, places_[node], stats);
      }
    }
  }

  void add_entities(const std::vector<Stat>& attributes, const Value& place) {
    const Value entities = map_in(attributes, things_attribute);
    for (const auto& [name, described] : entities.as_map()) {
      std::vector<Stat> stats = stats_in(described);
      const Value kind = take_stat(stats, keys::kind);
      if (kind == Value(kinds::portal)) {
        portals_.push_back({name, std::move(stats)});
      } else if (kind == Value(kinds::character)) {
        editor_.create(kinds::character, EntityId(name.as_text()));
      } else {
        const EntityId thing = free_name(to_label(name));
        offer_stat(stats, keys::location, place);
        wait_with(thing, stats, keys::location);
        wait_with(thing, stats, keys::member_of);
        editor_.create(kinds::thing, thing, stats);
      }
    }
  }

  void plan_portal(std::size_t from, std::size_t to, std::vector<Stat> stats) {
    const Value name = take_stat(stats, keys::name);
    set_stat(stats, keys::origin, places_.at(from));
    set_stat(stats, keys::destination, places_.at(to));
    portals_.push_back({name, std::move(stats)});
  }

  void add_portals() {
    for (const MapFile::Edge& edge : map_->edges) {
      const std::vector<Stat> stats = stats_from(edge.stats);
      plan_portal(edge.from, edge.to, stats);
      if (!edge.directed) {
        plan_portal(edge.to, edge.from, for_the_way_back(stats));
      }
    }
    std::ranges::stable_partition(portals_, [](const Portal& each) { return !each.name.is_nil(); });
    for (auto& [name, stats] : portals_) {
      const EntityId origin = stat_in(stats, keys::origin).as_entity();
      const EntityId destination = stat_in(stats, keys::destination).as_entity();
      const EntityId portal = free_name(
          name.is_nil() ? usual_portal_name(origin, destination, stat_in(stats, keys::layer))
                        : to_label(name));
      wait_with(portal, stats, keys::member_of);
      editor_.connect(origin, destination, stats, portal);
    }
  }

  const MapFile* map_;
  const EntitySet* taken_;
  Journal journal_;
  Editor editor_;
  std::vector<EntityId> places_;  ///< By node.
  std::vector<Portal> portals_;
  std::vector<Waiting> links_;
  std::unordered_map<std::string, std::size_t> copies_;
};

}  // namespace

World world_of(const MapFile& map, const EntitySet& taken) {
  World world;
  world.put(world_entity, keys::kind, kinds::world);
  try {
    WorldBuilder(world, map, taken).build();
  } catch (const Error& error) {
    throw broken_map(map.name, 0,
                     "an attribute that starts with 'elsewhen_' is broken: " + error.cause(),
                     "Export the board again, or delete those attributes.");
  }
  return world;
}

}  // namespace elsewhen
