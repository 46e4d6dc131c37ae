#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/plans.h"
#include "elsewhen/scene.h"

#include "firing/firing.h"

/// The verbs of a Scene for the future and the past.

namespace elsewhen {
namespace {

[[noreturn]] void refuse(std::string_view cause, std::string advice = "") {
  throw Error(ErrorKind::bad_request, cause, {.advice = std::move(advice)});
}

/// A serial number would tell a viewer how many plans others have made.
EntityId free_name(const World& world, const Plan& plan) {
  const std::string plain = fmt::format(
      "{}:{}", plan.type.empty() ? kinds::plan.view() : plan.type.view(), plan.subject.view());
  EntityId name(plain);
  for (int copy = 2; world.exists(name); ++copy) {
    name = EntityId(fmt::format("{}#{}", plain, copy));
  }
  return name;
}

}  // namespace

EntityId Scene::plan(const Plan& plan) {
  const std::vector<Stat> stats = plan_stats(world(), plan, turn());
  return edit().create(kinds::plan, free_name(world(), plan), stats);
}

EntityId Scene::set_out(const Plan& journey) {
  const std::vector<Stat> stats = plan_stats(world(), journey, turn());
  for (const EntityId& other : plans_of(world(), journey.subject)) {
    if (get(other, keys::type) == Value(journey_type)) {
      edit().destroy(other);
    }
  }
  return edit().create(kinds::plan, free_name(world(), journey), stats);
}

void Scene::checkpoint() {
  journal().write(world_entity, checkpoint_key, turn().number);
}

void Scene::require_truth() const {
  if (referee_->viewer_) {
    refuse("other times cannot be read through a facade", "Let an action keep it in a stat.");
  }
}

Value Scene::read(Turn past, const StatName& stat) const {
  require_truth();
  if (past < Turn(0) || past >= turn()) {
    refuse(fmt::format("turn {} cannot be read in turn {}, as it does not lie behind", past.number,
                       turn().number));
  }
  const std::span<const TurnRecord> turns = referee_->journal_->turns();
  if (past.next() < turns.front().turn) {
    if (referee_->archive_ == nullptr) {
      refuse(fmt::format("turn {} is not at hand", past.number));
    }
    return referee_->archive_->own_past(past, stat);
  }
  // The first later change tells what it was.
  for (auto record = std::ranges::upper_bound(turns, past, {}, &TurnRecord::turn);
       record != turns.end(); ++record) {
    for (const Change& change : record->changes) {
      if (change.key == stat.key && change.entity == stat.entity) {
        return change.old_value;
      }
    }
  }
  return get(stat.entity, stat.key);
}

Value Scene::read(const Text& moment, const std::optional<StatName>& stat) const {
  require_truth();
  if (referee_->recording_ == nullptr) {
    refuse("only a rule or a move's actions can read a moment by its name",
           "Let an action keep it in a stat.");
  }
  return referee_->recording_->look_up({moment, stat});
}

}  // namespace elsewhen
