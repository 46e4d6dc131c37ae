#include "elsewhen/world.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include <boost/unordered/unordered_flat_map.hpp>

#include "elsewhen/stats.h"

#include "stat_table.h"

namespace elsewhen {
namespace {

template <typename Name, typename Item>
using NameMap = boost::unordered_flat_map<Name, Item, std::hash<Name>>;

/// Sorted sets by name. An empty set is not kept, so dead entities cost nothing.
template <typename Name, typename Item>
class Groups {
public:
  const std::set<Item>& of(const Name& name) const {
    const auto found = groups_.find(name);
    return found == groups_.end() ? none_ : found->second;
  }

  void set(const Name& name, const Item& item, bool present) {
    if (present) {
      std::set<Item>& group = groups_[name];
      group.insert(group.end(), item);
    } else if (const auto found = groups_.find(name); found != groups_.end()) {
      found->second.erase(item);
      if (found->second.empty()) {
        groups_.erase(found);
      }
    }
  }

private:
  NameMap<Name, std::set<Item>> groups_;
  std::set<Item> none_;
};

bool is_rule_name(const EntityId& entity) {
  return entity.view().starts_with(rule_prefix);
}

bool is_hashed(const EntityId& entity, const Key& key) {
  if (entity == world_entity) {
    return key != keys::seed && key != keys::rules;
  }
  if (!is_rule_name(entity)) {
    return true;
  }
  static constexpr std::array definition{
      &keys::kind, &keys::triggers, &keys::prereqs, &keys::actions, &keys::on,
      &keys::when, &keys::priority, &keys::order,   &keys::enabled, &keys::watch};
  return std::ranges::none_of(definition, [&key](const Key* part) { return *part == key; });
}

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

Hash slot_hash(const EntityId& entity, const Key& key) {
  return hash_text(key.view(), hash_text(entity.view()));
}

Hash share_of(Hash slot, const Value& value) {
  return value.is_nil() ? 0 : hash_value(value, slot);
}

}  // namespace

struct World::Tables {
  NameMap<EntityId, StatTable> entities;
  Groups<Text, EntityId> by_kind;
  Groups<Text, EntityId> by_type;
  Groups<EntityId, EntityId> contents;
  Groups<EntityId, EntityId> members;
  Groups<EntityId, Link> exits;
  Groups<EntityId, Link> entrances;
  std::map<std::pair<Key, Value>, EntitySet> by_stat;
  std::size_t piles = 0;
  Hash hash = 0;
  std::size_t size = 0;
  std::size_t rules_revision = 0;

  /// Enters into the groups, or takes out of them, what follows from a stat having that value.
  /// A value of the wrong type, which only a damaged file can hold, means nothing.
  void index(const EntityId& entity, const StatTable& stats, const Key& key, const Value& value,
             bool present) {
    if (value.is(ValueType::entity) && key == keys::location) {
      contents.set(value.as_entity(), entity, present);
    } else if (value.is(ValueType::text) && key == keys::kind) {
      by_kind.set(value.as_text(), entity, present);
    } else if (value.is(ValueType::text) && key == keys::type) {
      by_type.set(value.as_text(), entity, present);
    } else if (value.is(ValueType::list) && key == keys::member_of) {
      for (const Value& character : value.as_list()) {
        if (character.is(ValueType::entity)) {
          members.set(character.as_entity(), entity, present);
        }
      }
    } else if (key == keys::origin || key == keys::destination || key == keys::layer) {
      const auto stat = [&](const Key& wanted) -> const Value& {
        return wanted == key ? value : stats.get(wanted);
      };
      index_portal(entity, stat(keys::origin), stat(keys::destination), stat(keys::layer), present);
    } else if (can_be_looked_up(key, value)) {
      index_stat(entity, {key, value}, present);
    }
  }

  void index_stat(const EntityId& entity, const std::pair<Key, Value>& stat, bool present) {
    EntitySet& group = by_stat[stat];
    if (present) {
      group.insert(group.end(), entity);
    } else if (group.erase(entity); group.empty()) {
      by_stat.erase(stat);
    }
    if (stat.first == keys::pile) {
      piles = present ? piles + 1 : piles - 1;
    }
  }

  void index_portal(const EntityId& portal, const Value& origin, const Value& destination,
                    const Value& layer, bool present) {
    if (origin.is(ValueType::entity) && destination.is(ValueType::entity) &&
        layer.is(ValueType::text)) {
      exits.set(origin.as_entity(), {layer.as_text(), destination.as_entity(), portal}, present);
      entrances.set(destination.as_entity(), {layer.as_text(), origin.as_entity(), portal},
                    present);
    }
  }
};

World::World() : tables_(std::make_unique<Tables>()) {}
World::World(const World& other) : tables_(std::make_unique<Tables>(*other.tables_)) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
  const std::size_t revision = tables_ ? tables_->rules_revision : 0;
  tables_ = std::move(other.tables_);
  tables_->rules_revision += revision + 1;
  return *this;
}

const Value& World::get(const EntityId& entity, const Key& key) const {
  const auto found = tables_->entities.find(entity);
  return found == tables_->entities.end() ? nil : found->second.get(key);
}

bool World::exists(const EntityId& entity) const {
  return !get(entity, keys::kind).is_nil();
}

bool World::is(const EntityId& entity, const Text& kind) const {
  const Value& its_kind = get(entity, keys::kind);
  return its_kind.is(ValueType::text) && its_kind.as_text() == kind;
}

std::vector<Stat> World::stats(const EntityId& entity) const {
  const auto found = tables_->entities.find(entity);
  if (found == tables_->entities.end()) {
    return {};
  }
  std::vector<Stat> sorted = found->second.all();
  std::ranges::sort(sorted, {}, &Stat::key);
  return sorted;
}

void World::for_each(const std::function<void(const EntityId&, const Stat&)>& visit) const {
  for (const auto& [entity, stats] : tables_->entities) {
    for (const Stat& stat : stats.all()) {
      visit(entity, stat);
    }
  }
}

const EntitySet& World::having(const Key& key, const Value& value) const {
  static const EntitySet none;
  const auto found = tables_->by_stat.find({key, value});
  return found == tables_->by_stat.end() ? none : found->second;
}

bool World::has_piles() const {
  return tables_->piles > 0;
}

std::vector<EntityId> World::entities() const {
  std::vector<EntityId> names;
  names.reserve(tables_->entities.size());
  for (const auto& entry : tables_->entities) {
    names.push_back(entry.first);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<EntityId> World::all(const Text& type_or_kind) const {
  const EntitySet& of_type = tables_->by_type.of(type_or_kind);
  const EntitySet& of_kind = tables_->by_kind.of(type_or_kind);
  std::vector<EntityId> names;
  names.reserve(of_type.size() + of_kind.size());
  std::ranges::set_union(of_type, of_kind, std::back_inserter(names));
  return names;
}

const EntitySet& World::contents(const EntityId& container) const {
  return tables_->contents.of(container);
}

const EntitySet& World::members(const EntityId& character) const {
  return tables_->members.of(character);
}

const Links& World::exits(const EntityId& entity) const {
  return tables_->exits.of(entity);
}

const Links& World::entrances(const EntityId& entity) const {
  return tables_->entrances.of(entity);
}

std::vector<EntityId> World::neighbours(const EntityId& entity, const Text& layer) const {
  const Links& links = exits(entity);
  std::vector<EntityId> names;
  names.reserve(links.size());
  for (const Link& link : links) {
    if (link.layer == layer && (names.empty() || names.back() != link.far_end)) {
      names.push_back(link.far_end);
    }
  }
  return names;
}

Value World::put(const EntityId& entity, const Key& key, const Value& value) {
  Tables& tables = *tables_;
  StatTable& stats = tables.entities[entity];
  Value old = stats.put(key, value);
  if (old != value) {
    tables.index(entity, stats, key, old, false);
    tables.index(entity, stats, key, value, true);
    if (is_hashed(entity, key)) {
      const Hash slot = slot_hash(entity, key);
      tables.hash += share_of(slot, value) - share_of(slot, old);
    }
    tables.size += old.is_nil() ? 1U : 0U;
    tables.size -= value.is_nil() ? 1U : 0U;
    tables.rules_revision += is_rule_name(entity) ? 1U : 0U;
  }
  if (stats.all().empty()) {
    tables.entities.erase(entity);
  }
  return old;
}

Hash World::hash() const {
  return tables_->hash;
}

std::size_t World::size() const {
  return tables_->size;
}

std::size_t World::rules_revision() const {
  return tables_->rules_revision;
}

std::pair<Links::const_iterator, Links::const_iterator> in_layer(const Links& links,
                                                                 const Text& layer) {
  const auto is_in_layer = [&layer](const Link& link) { return link.layer == layer; };
  const auto begin = std::ranges::find_if(links, is_in_layer);
  return {begin, std::find_if_not(begin, links.end(), is_in_layer)};
}

Hash stat_hash(const EntityId& entity, const Key& key, const Value& value) {
  return is_hashed(entity, key) ? share_of(slot_hash(entity, key), value) : 0;
}

}  // namespace elsewhen
