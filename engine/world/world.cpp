#include "elsewhen/world.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "elsewhen/bulk.h"
#include "elsewhen/stats.h"

#include "world_tables.h"

namespace elsewhen {
namespace {

const EntitySet no_entities;

[[gnu::always_inline]] inline bool is_rule_name(const EntityId& entity) {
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

Hash slot_hash(const EntityId& entity, const Key& key) {
  return hash_text(key.view(), hash_text(entity.view()));
}

Hash share_of(Hash slot, const Value& value) {
  return value.is_nil() ? 0 : hash_value(value, slot);
}

Hash change_of_hash(const EntityId& entity, const Key& key, const Value& old, const Value& value) {
  if (!is_hashed(entity, key)) {
    return 0;
  }
  const Hash slot = slot_hash(entity, key);
  return share_of(slot, value) - share_of(slot, old);
}

std::size_t bulk_of_stat(const EntityId& entity, const Key& key, const Value& value) {
  return value.is_nil() ? 0 : bulk_of(entity.name()) + bulk_of(key) + bulk_of(value);
}

/// The most used come first.
constexpr std::array<std::pair<const Key*, Value TurnStats::*>, 6> turn_stat_fields{
    {{&keys::next, &TurnStats::next},
     {&keys::to_move, &TurnStats::to_move},
     {&keys::over, &TurnStats::over},
     {&keys::questions, &TurnStats::questions},
     {&keys::together, &TurnStats::together},
     {&keys::players, &TurnStats::players}}};

/// Null unless it is one of them.
template <typename Stats>
[[gnu::always_inline]] inline auto* turn_stat(Stats& stats, const EntityId& entity,
                                              const Key& key) {
  decltype(&stats.next) found = nullptr;
  if (entity == world_entity) {
    for (const auto& [name, field] : turn_stat_fields) {
      if (name->is_same_short(key)) {
        found = &(stats.*field);
        break;
      }
    }
  }
  return found;
}

template <typename Visit>
void for_each_turn_stat(const TurnStats& stats, const Visit& visit) {
  for (const auto& [name, field] : turn_stat_fields) {
    if (!(stats.*field).is_nil()) {
      visit(Stat{*name, stats.*field});
    }
  }
}

}  // namespace

World::World() : tables_(std::make_unique<Tables>()) {}

World::World(const World& other)
    : tables_(std::make_unique<Tables>(*other.tables_)),
      turn_stats_(other.turn_stats_),
      hash_(other.hash()),
      size_(other.size_),
      bulk_(other.bulk_),
      piles_(other.piles_),
      rules_revision_(other.rules_revision_) {}

World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
  tables_ = std::move(other.tables_);
  turn_stats_ = std::move(other.turn_stats_);
  hash_ = other.hash_;
  is_hashing_ = other.is_hashing_;
  size_ = other.size_;
  bulk_ = other.bulk_;
  piles_ = other.piles_;
  rules_revision_ += other.rules_revision_ + 1;
  return *this;
}

const Entry* World::find(const EntityId& entity) const {
  return tables_->find(entity);
}

const Entry* World::find(Square square) const {
  return tables_->find(square);
}

const Value& World::get(const EntityId& entity, const Key& key) const {
  if (const Value* kept = turn_stat(turn_stats_, entity, key)) {
    return *kept;
  }
  const Entry* entry = tables_->find(entity);
  return entry == nullptr ? nil : entry->stats.get(key);
}

bool World::exists(const EntityId& entity) const {
  return !get(entity, keys::kind).is_nil();
}

bool World::is(const EntityId& entity, const Text& kind) const {
  return get(entity, keys::kind).is_text(kind);
}

std::vector<Stat> World::stats(const EntityId& entity) const {
  const Entry* entry = find(entity);
  if (entry == nullptr) {
    return {};
  }
  std::vector<Stat> sorted(entry->stats.all().begin(), entry->stats.all().end());
  if (entity == world_entity) {
    for_each_turn_stat(turn_stats_, [&sorted](const Stat& stat) { sorted.push_back(stat); });
  }
  std::ranges::sort(sorted, {}, &Stat::key);
  return sorted;
}

void World::for_each(const std::function<void(const EntityId&, const Stat&)>& visit) const {
  for_each_turn_stat(turn_stats_, [&visit](const Stat& stat) { visit(world_entity, stat); });
  for (const Entry& entry : tables_->entries) {
    for (const Stat& stat : entry.stats.all()) {
      visit(entry.name, stat);
    }
  }
}

const EntitySet& World::having(const Key& key, const Value& value) const {
  if (tables_->by_stat.empty()) {
    return no_entities;
  }
  const auto found = tables_->by_stat.find({key, value});
  return found == tables_->by_stat.end() ? no_entities : found->second;
}

std::vector<EntityId> World::entities() const {
  std::vector<EntityId> names;
  names.reserve(tables_->positions.size() + 1);
  for (const Entry& entry : tables_->entries) {
    if (entry.name == world_entity ? !stats(world_entity).empty() : !entry.stats.all().empty()) {
      names.push_back(entry.name);
    }
  }
  std::ranges::sort(names);
  return names;
}

std::vector<EntityId> World::all(const Text& type_or_kind) const {
  const EntitySet& of_type = tables_->by_type.of(type_or_kind);
  const auto with_type = [&of_type](const auto& others) {
    std::vector<EntityId> names;
    names.reserve(of_type.size() + others.size());
    std::ranges::set_union(of_type, others, std::back_inserter(names));
    return names;
  };
  return type_or_kind == kinds::portal ? with_type(of_kind(kinds::portal))
                                       : with_type(tables_->by_kind.of(type_or_kind));
}

std::vector<EntityId> World::of_kind(const Text& kind) const {
  if (kind != kinds::portal) {
    const EntitySet& names = tables_->by_kind.of(kind);
    return {names.begin(), names.end()};
  }
  std::vector<EntityId> portals;
  portals.reserve(tables_->portals.size());
  for (const Tables::Position portal : tables_->portals) {
    portals.push_back(tables_->entries[portal].name);
  }
  std::ranges::sort(portals);
  return portals;
}

const EntitySet& World::contents(const EntityId& container) const {
  const Entry* entry = tables_->find(container);
  return entry == nullptr ? no_entities : entry->contents;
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
  Value* kept = turn_stat(turn_stats_, entity, key);
  if (kept == nullptr) {
    return put_in_entry(entity, key, value);
  }
  Value old = std::exchange(*kept, value);
  count(entity, key, old, value);
  return old;
}

Value World::put_in_entry(const EntityId& entity, const Key& key, const Value& value) {
  const Tables::Position position = tables_->open(entity);
  Value old = tables_->entries[position].stats.put(key, value);
  if (old != value) {
    count(entity, key, old, value);
    tables_->index(position, key, old, value);
    rules_revision_ += is_rule_name(entity) ? 1U : 0U;
    if (key == keys::pile) {
      piles_ += value.is(ValueType::text) ? 1U : 0U;
      piles_ -= old.is(ValueType::text) ? 1U : 0U;
    } else if (key == keys::out) {
      turn_stats_.dropouts += old.is_nil() ? 1U : 0U;
      turn_stats_.dropouts -= value.is_nil() ? 1U : 0U;
    }
  }
  if (value.is_nil()) {
    tables_->close_if_empty(position);
  }
  return old;
}

[[gnu::always_inline]] inline void World::count(const EntityId& entity, const Key& key,
                                                const Value& old, const Value& value) {
  if (is_hashing_) {
    hash_ += change_of_hash(entity, key, old, value);
  }
  size_ += old.is_nil() ? 1U : 0U;
  size_ -= value.is_nil() ? 1U : 0U;
  if (!Extent::is_inline(old) || !Extent::is_inline(value) || !key.is_short() ||
      !entity.name().is_short()) [[unlikely]] {
    bulk_ += bulk_of_stat(entity, key, value) - bulk_of_stat(entity, key, old);
  }
}

Hash World::hash() const {
  if (is_hashing_) {
    return hash_;
  }
  Hash sum = 0;
  for_each([&sum](const EntityId& entity, const Stat& stat) {
    sum += stat_hash(entity, stat.key, stat.value);
  });
  return sum;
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
