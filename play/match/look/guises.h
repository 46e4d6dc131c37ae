#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

#include "elsewhen/look_sheet.h"
#include "elsewhen/secrets.h"
#include "elsewhen/stats.h"

#include "words.h"

/// Finding what a look says about an entity. `Stats` is a World, or anything with the same get().

namespace elsewhen {

/// The entity that a value is or names, if it exists.
inline std::optional<EntityId> entity_in(const World& world, const Value& value) {
  if (!value.is(ValueType::entity) && !value.is(ValueType::text)) {
    return std::nullopt;
  }
  const EntityId entity(value.view());
  return world.exists(entity) ? std::optional(entity) : std::nullopt;
}

/// Follows stats from entity to entity, and keys from map to map. Nil where the way ends.
template <typename Stats>
Value follow(const Stats& stats, Value value, std::span<const Text> keys) {
  for (const Text& key : keys) {
    if (!value.is(ValueType::entity)) {
      value = Value(value.at(key));
    } else if (key == keys::name) {
      value = value.as_entity().name();
    } else {
      value = stats.get(value.as_entity(), key);
    }
  }
  return value;
}

/// The phrase with an entity's stats in its blanks. None if the entity lacks one of them.
template <typename Stats>
std::optional<std::string> fill_from(const Stats& stats, const EntityId& entity,
                                     const Phrase& phrase) {
  return phrase.fill([&](std::span<const Text> keys) {
    const Value value = follow(stats, entity, keys);
    return value.is_nil() ? std::nullopt : std::optional(brief_label(value));
  });
}

/// Whether the entity has the stats of a `where`.
template <typename Stats>
bool has_stats(const Stats& stats, const EntityId& entity, const std::vector<Stat>& where) {
  return std::ranges::all_of(where, [&](const Stat& wanted) {
    const Value value = follow(stats, entity, {&wanted.key, 1});
    if (wanted.value.is(ValueType::boolean)) {
      return wanted.value.is_true() ==
             (value.is_true() && value != Value(0) && value != Value(0.0));
    }
    const bool names_it = value.is(ValueType::entity) && wanted.value.is(ValueType::text) &&
                          value.view() == wanted.value.view();
    return value == wanted.value || names_it;
  });
}

/// Calls `visit` with each guise that applies to the entity, the most particular first.
template <typename Stats, typename Visit>
void visit_guises(const LookSheet& sheet, const Stats& stats, const EntityId& entity,
                  const Visit& visit) {
  if (sheet.entities.empty()) {
    return;
  }
  for (const Key* key : {&keys::type, &keys::kind}) {
    const Value& name = stats.get(entity, *key);
    const auto guises =
        name.is(ValueType::text) ? sheet.entities.find(name.as_text()) : sheet.entities.end();
    if (guises == sheet.entities.end()) {
      continue;
    }
    for (const LookSheet::Guise& guise : guises->second) {
      if (has_stats(stats, entity, guise.where)) {
        visit(guise);
      }
    }
  }
}

inline constexpr Key plan_title_key{"title"};
inline constexpr Key plan_goal_key{"goal"};

/// A game may have a stat `masked` of its own, so the name must fit too.
template <typename Stats>
bool is_stand_in(const Stats& stats, const EntityId& entity) {
  return entity.view().find('?') != std::string_view::npos &&
         stats.get(entity, masked_key).is_true();
}

template <typename Stats>
std::string title_of(const LookSheet& sheet, const Stats& stats, const EntityId& entity);

template <typename Stats>
std::string title_of_plan(const LookSheet& sheet, const Stats& stats, const EntityId& plan) {
  if (const Value& title = stats.get(plan, plan_title_key); !title.is_nil()) {
    return to_label(title);
  }
  const Value& type = stats.get(plan, keys::type);
  const Value& goal = stats.get(plan, plan_goal_key);
  const bool has_goal =
      goal.is(ValueType::entity) && stats.get(goal.as_entity(), keys::kind) != Value(kinds::plan);
  return (type.is_nil() ? "plan" : in_words(to_label(type))) +
         (has_goal ? " to " + title_of(sheet, stats, goal.as_entity()) : "");
}

/// The game's title for an entity, or else its name.
template <typename Stats>
std::string title_of(const LookSheet& sheet, const Stats& stats, const EntityId& entity) {
  std::optional<std::string> title;
  visit_guises(sheet, stats, entity, [&](const LookSheet::Guise& guise) {
    if (!title && guise.title) {
      title = fill_from(stats, entity, *guise.title);
    }
  });
  if (title && !title->empty()) {
    return *title;
  }
  if (entity.view().starts_with(rule_prefix)) {
    return "rule " + entity.str().substr(rule_prefix.size());
  }
  if (is_stand_in(stats, entity)) {
    return follow(stats, entity, std::array{keys::location, keys::pile}).is_nil() ? "something"
                                                                                  : "a card";
  }
  return stats.get(entity, keys::kind) == Value(kinds::plan) ? title_of_plan(sheet, stats, entity)
                                                             : entity.str();
}

}  // namespace elsewhen
