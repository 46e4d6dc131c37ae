#include "scenario_match.h"

#include <ranges>
#include <span>
#include <string>

#include "elsewhen/engine_cards.h"

namespace elsewhen {
namespace {

constexpr Text scenario_name{"scenario"};

}  // namespace

ScenarioMatch::ScenarioMatch(const Rulebook& rulebook, std::int64_t seed, const Value& options)
    : referee_(rulebook, journal_), scene_(referee_, nullptr, scenario_name, world_entity) {
  perform([&](Referee& referee) { referee.set_up(seed, options); });
}

void ScenarioMatch::begin_arranging() {
  occasion_ = std::to_string(++occasions_);
  firing_.reset();
  Step& step = step_.emplace(referee_, scenario_name, world_entity, occasion_, Step::Kind::edit);
  Firing& firing = firing_.emplace(step, scenario_name, world_entity, occasion_);
  journal_.begin_effect({.card = engine_cards::edit, .subject = world_entity});
  scene_ = Scene(referee_, &firing, scenario_name, world_entity);
}

void ScenarioMatch::perform(const std::function<void(Referee&)>& deed) {
  const Referee::Checkpoint before = referee_.checkpoint();
  try {
    if (step_) {
      step_->settle();  // Arranging wakes the rules that sleep, as an edit would.
    }
    deed(referee_);
    referee_.open();
  } catch (...) {
    referee_.rewind(before);
    throw;
  }
  last_deed_ = {before.mark, journal_.mark()};
  begin_arranging();
}

void ScenarioMatch::act(const std::function<void(Scene&)>& action) {
  perform([&](Referee& referee) {
    const Text occasion = std::to_string(++occasions_);
    Step step(referee, scenario_name, world_entity, occasion);
    Firing firing(step, scenario_name, world_entity, occasion);
    journal_.begin_effect({.rule = scenario_name, .card = "act", .subject = world_entity});
    Scene scene(referee, &firing, scenario_name, world_entity);
    action(scene);
    firing.dispatch();
    step.close();
  });
}

void ScenarioMatch::suppose(const std::function<void(Referee&)>& question) {
  try_out([&] {
    referee_.open();
    question(referee_);
  });
}

void ScenarioMatch::try_out(const std::function<void()>& body) {
  const Referee::Checkpoint before = referee_.checkpoint();
  const auto restore = [&, last_deed = last_deed_] {
    referee_.rewind(before);
    last_deed_ = last_deed;
    begin_arranging();
  };
  try {
    body();
  } catch (...) {
    restore();
    throw;
  }
  restore();
}

std::vector<ReviewLine> ScenarioMatch::review(const Narrator& narrator) const {
  const auto [start, end] = last_deed_.value();
  World then = world_;
  const auto undo = [&then](std::span<const Change> changes) {
    for (const Change& change : std::views::reverse(changes)) {
      then.put(change.entity, change.key, change.old_value);
    }
  };
  std::vector<ReviewLine> lines;
  for (std::size_t turn = journal_.turns().size(); turn >= start.turns; --turn) {
    const TurnRecord& record = journal_.turns()[turn - 1];
    std::span<const Change> changes = record.changes;
    if (turn == end.turns) {
      undo(changes.subspan(end.changes));
      changes = changes.first(end.changes);
    }
    if (turn <= end.turns) {
      const std::vector<ReviewLine> told =
          review_with_decisions(then, record, turn == start.turns ? start.effects : 0,
                                turn == end.turns ? end.effects : record.effects.size(), narrator);
      lines.insert(lines.begin(), told.begin(), told.end());
    }
    undo(changes);
  }
  return lines;
}

}  // namespace elsewhen
