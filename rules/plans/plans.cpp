#include "elsewhen/plans.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

#include "schedule.h"

namespace elsewhen {
namespace {

constexpr Key length_key{"length"};

[[noreturn]] void refuse(std::string_view cause) {
  throw Error(ErrorKind::bad_request, cause);
}

void require_existing(const World& world, const EntityId& entity) {
  if (!world.exists(entity)) {
    refuse(fmt::format("a plan cannot speak of '{}', which does not exist", entity.view()));
  }
}

PlanStep step_from(const Value& stored) {
  const auto stats = [&stored](const char* field) {
    return stored.at(field).is_nil() ? std::vector<Assignment>{}
                                     : edit_from_choice(stored.at(field));
  };
  const Value& event = stored.at("event");
  return {Turn(stored.at("turn").as_integer()), stats("expect"), stats("set"),
          event.is_nil() ? Text() : event.as_text(), stored.at("detail")};
}

Value stored(const PlanStep& step) {
  return Value::map({{"turn", step.turn.number},
                     {"expect", step.expect.empty() ? nil : to_choice(step.expect)},
                     {"set", step.set.empty() ? nil : to_choice(step.set)},
                     {"event", step.event.empty() ? nil : Value(step.event)},
                     {"detail", step.detail}});
}

void check_steps(const std::vector<PlanStep>& steps, Turn now) {
  if (steps.empty()) {
    refuse("a plan needs a step that is still to come");
  }
  if (!std::ranges::is_sorted(steps, {}, &PlanStep::turn)) {
    refuse("the steps of a plan must be in the order of their turns");
  }
  if (steps.front().turn <= now) {
    refuse(fmt::format("a plan cannot have a step in turn {}, as it is turn {} already",
                       steps.front().turn.number, now.number));
  }
}

void check_can_be_planned(const World& world, const PlanStep& step) {
  if (events::is_built_in(step.event)) {
    refuse(fmt::format("a plan cannot emit the engine's event '{}'", step.event.view()));
  }
  for (const auto& [entity, key, value] : step.set) {
    require_existing(world, entity);
    if (is_engines_key(key) || key == keys::kind || key == keys::name) {
      refuse(fmt::format("a plan cannot set the engine's stat '{}'", key.view()));
    }
  }
}

}  // namespace

Plan read_plan(const World& world, const EntityId& plan) {
  const auto stat = [&](const Key& key) -> const Value& { return world.get(plan, key); };
  if (!world.is(plan, kinds::plan)) {
    refuse(fmt::format("'{}' is not a plan", plan.view()));
  }
  try {
    Plan read{
        .subject = stat(keys::subject).is_nil() ? world_entity : stat(keys::subject).as_entity(),
        .type = stat(keys::type).is_nil() ? Text() : stat(keys::type).as_text(),
        .title = stat(title_key).is_nil() ? "" : to_label(stat(title_key))};
    if (stat(goal_key).is(ValueType::entity)) {
      read.goal = stat(goal_key).as_entity();
    }
    std::int64_t to_skip = stat(done_key).is_nil() ? 0 : stat(done_key).as_integer();
    for (const Value& step : stat(steps_key).as_list()) {
      if (to_skip > 0) {
        --to_skip;
      } else {
        read.steps.push_back(step_from(step));
      }
    }
    return read;
  } catch (const Error& error) {
    refuse(fmt::format("the plan '{}' is not well formed: {}", plan.view(), error.cause()));
  }
}

std::vector<EntityId> plans_of(const World& world, const EntityId& subject) {
  std::vector<EntityId> plans;
  std::ranges::copy_if(world.having(keys::subject, subject), std::back_inserter(plans),
                       [&world](const EntityId& each) { return world.is(each, kinds::plan); });
  return plans;
}

std::optional<EntityId> due_plan(const World& world, Turn turn) {
  for (const EntityId& each : world.having(keys::due, turn.number)) {
    if (world.is(each, kinds::plan)) {
      return each;
    }
  }
  return std::nullopt;
}

std::vector<std::pair<Turn, Value>> planned_values(const World& world, const EntityId& entity,
                                                   const Key& key) {
  std::vector<std::pair<Turn, Value>> values;
  for (const EntityId& plan : world.of_kind(kinds::plan)) {
    std::vector<PlanStep> steps;
    try {
      steps = read_plan(world, plan).steps;
    } catch (const Error&) {
      continue;  // It will be cancelled, and so sets nothing.
    }
    for (const PlanStep& step : steps) {
      for (const Assignment& part : step.set) {
        if (part.entity == entity && part.key == key) {
          values.emplace_back(step.turn, part.value);
        }
      }
    }
  }
  std::ranges::stable_sort(values, {}, &std::pair<Turn, Value>::first);
  return values;
}

std::vector<Stat> plan_stats(const World& world, Plan plan, Turn now) {
  require_existing(world, plan.subject);
  std::ranges::stable_sort(plan.steps, {}, &PlanStep::turn);
  check_steps(plan.steps, now);
  Value::List steps;
  for (const PlanStep& step : plan.steps) {
    check_can_be_planned(world, step);
    steps.push_back(stored(step));
  }
  return {{keys::subject, plan.subject},
          {keys::type, plan.type.empty() ? nil : Value(plan.type)},
          {title_key, plan.title.empty() ? nil : Value(plan.title)},
          {goal_key, plan.goal ? Value(*plan.goal) : nil},
          {steps_key, Value::list(std::move(steps))},
          {keys::due, plan.steps.front().turn.number}};
}

void settle_edited_plans(Journal& journal, const Journal::Mark& start) {
  std::set<EntityId> edited;
  for (const Change& change : std::span(journal.present().changes).subspan(start.changes)) {
    if (journal.world().is(change.entity, kinds::plan)) {
      edited.insert(change.entity);
    }
  }
  for (const EntityId& entity : edited) {
    const Plan plan = read_plan(journal.world(), entity);
    check_steps(plan.steps, journal.present().turn);
    journal.write(entity, keys::due, plan.steps.front().turn.number);
  }
}

Plan journey(const World& world, const EntityId& thing, const EntityId& goal, Turn now,
             Terrain terrain, const Estimate& estimate) {
  require_existing(world, thing);
  require_existing(world, goal);
  const Value& start = world.get(thing, keys::location);
  if (!start.is(ValueType::entity) || start == Value(goal)) {
    refuse(fmt::format("'{}' cannot travel to '{}', as it is {}", thing.view(), goal.view(),
                       start == Value(goal) ? "there already" : "nowhere"));
  }
  if (!terrain.cost) {
    terrain.cost = [&world](const EntityId& portal) {
      const Value& length = world.get(portal, length_key);
      return length.is_nil() ? 1 : length.as_real();
    };
  }
  const std::optional<Path> path = shortest_path(world, start.as_entity(), goal, terrain, estimate);
  constexpr double longest = 1e15;
  if (!path || path->cost > longest) {
    refuse(fmt::format("there is no path from '{}' to '{}' for '{}'", start.view(), goal.view(),
                       thing.view()));
  }
  Plan plan{.subject = thing, .type = journey_type, .goal = goal};
  double elapsed = 0;
  for (std::size_t leg = 0; leg < path->portals.size(); ++leg) {
    const EntityId& portal = path->portals[leg];
    elapsed += terrain.cost(portal).value_or(1);
    // Ten lengths of 0.1 are one turn, though their sum is a hair off.
    constexpr double rounding = 1e-9;
    const auto turns = static_cast<std::int64_t>(std::max(1.0, std::ceil(elapsed - rounding)));
    plan.steps.push_back({.turn = Turn(now.number + turns),
                          .expect = {{thing, keys::location, path->places[leg]},
                                     {portal, keys::origin, path->places[leg]},
                                     {portal, keys::destination, path->places[leg + 1]}},
                          .set = {{thing, keys::location, path->places[leg + 1]}}});
  }
  return plan;
}

}  // namespace elsewhen
