#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/moment.h"
#include "elsewhen/paths.h"

/// Recorded intentions to change stats in future turns. See `docs/living-worlds.md`.

namespace elsewhen {

/// What a plan does in one turn. If a stat is not as expected, the whole plan is cancelled.
struct PlanStep {
  Turn turn{};
  std::vector<Assignment> expect{};  ///< `false` also matches a missing stat.
  std::vector<Assignment> set{};
  Text event{};  ///< Emitted on the plan's subject, unless it is empty.
  Value detail{};

  friend bool operator==(const PlanStep&, const PlanStep&) = default;
};

struct Plan {
  EntityId subject = world_entity;
  Text type{};
  std::string title{};
  std::optional<EntityId> goal{};  ///< Of a journey.
  std::vector<PlanStep> steps{};   ///< Those still to come, by turn.

  friend bool operator==(const Plan&, const Plan&) = default;
};

/// The type of the plans that journey() makes.
inline constexpr Text journey_type{"journey"};

/// Set on a plan just before it is cancelled: a map with the `reason` in words and, for a value
/// that was not as expected, `entity`, `key`, `expected` and `found`.
inline constexpr Key contradiction_key{"_contradiction"};

/// Throws an Error if the entity is no plan, or its stats are not well formed.
Plan read_plan(const World& world, const EntityId& plan);
/// In natural order.
std::vector<EntityId> plans_of(const World& world, const EntityId& subject);

/// What the plans would set a stat to, by turn, if none is cancelled.
std::vector<std::pair<Turn, Value>> planned_values(const World& world, const EntityId& entity,
                                                   const Key& key);

/// The stats of a plan that is made in the turn `now`. Throws an Error for a plan without steps, a
/// step that does not lie ahead, or an entity that does not exist.
std::vector<Stat> plan_stats(const World& world, Plan plan, Turn now);

/// The plan that takes a thing along the cheapest path. Without a cost, the terrain goes by each
/// portal's `length`. Throws an Error if there is no path, or nowhere to go.
Plan journey(const World& world, const EntityId& thing, const EntityId& goal, Turn now,
             Terrain terrain = {}, const Estimate& estimate = {});

}  // namespace elsewhen
