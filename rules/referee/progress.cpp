#include "progress.h"

#include <algorithm>

#include "elsewhen/question.h"
#include "elsewhen/secrets.h"

#include "rulebook/agenda.h"
#include "rulebook/waking.h"

namespace elsewhen {
namespace {

using Stage = Referee::Progress::Stage;

/// An answer only interrupts: the turn goes on from where the question stopped it.
bool is_answer(const TurnRecord& record, std::size_t first_effect) {
  return first_effect <= record.effects.size() &&
         record.effects[first_effect - 1].event == answer_name;
}

/// The numbers of the effects that the world's phase has opened since the turn's last move by a
/// player.
std::vector<std::size_t> latest_world_effects(const TurnRecord& record) {
  std::vector<std::size_t> numbers;
  std::size_t first = 1;
  for (const Move& move : record.moves) {
    if (move.kind == MoveKind::decision && !is_answer(record, first)) {
      numbers.clear();
    }
    for (; first <= move.last_effect; ++first) {
      if (move.kind == MoveKind::world && record.effects[first - 1].parent == 0) {
        numbers.push_back(first);
      }
    }
  }
  return numbers;
}

Tick tick_before(const TurnRecord& record, std::size_t effect) {
  return Tick(std::ranges::lower_bound(record.changes, effect, {}, &Change::effect) -
              record.changes.begin());
}

Stage stage_of(const Effect& effect) {
  if (effect.event.empty()) {
    return Stage::each_turn;
  }
  return effect.event == events::turn_start ? Stage::turn_start : Stage::turn_end;
}

}  // namespace

const Text& occasion_of(Stage stage) {
  if (stage == Stage::each_turn) {
    return events::each_turn;
  }
  return stage == Stage::turn_start ? events::turn_start : events::turn_end;
}

// A stage fixes its rules when it begins, and a rule its subjects when its pass begins. Firings
// that went unrecorded changed nothing, so the world just before the first recorded one is that
// world.
Referee::Progress read_progress(Journal& journal, const Rulebook& rulebook) {
  const TurnRecord& record = journal.present();
  Referee::Progress progress;
  if (record.moves.empty() || record.is_over()) {
    return progress;
  }
  progress.decisions =
      static_cast<std::size_t>(std::ranges::count(record.moves, MoveKind::decision, &Move::kind));
  const std::vector<std::size_t> opened = latest_world_effects(record);
  // A copy lacks the firings that its viewer did not see, and stands where a player must decide.
  if (opened.empty() || !journal.world().get(world_entity, copy_for_key).is_nil()) {
    progress.stage = Stage::deciding;
    return progress;
  }

  const Effect& last = record.effects[opened.back() - 1];
  if (last.event == events::plan) {
    progress.stage = Stage::plans;
    return progress;
  }
  const auto tick_before_first = [&](const auto& belongs) {
    return tick_before(record, *std::ranges::find_if(opened, [&](std::size_t number) {
                         return belongs(record.effects[number - 1]);
                       }));
  };
  const auto in_stage = [&last](const Effect& effect) { return effect.event == last.event; };
  const auto in_pass = [&](const Effect& effect) {
    return in_stage(effect) && effect.rule == last.rule;
  };

  progress.stage = stage_of(last);
  const Text& occasion = occasion_of(progress.stage);
  journal.look_back(tick_before_first(in_stage), [&](const World& then) {
    progress.agenda = std::make_shared<const Agenda>(then, rulebook);
  });
  const std::vector<const Rule*>& rules = progress.agenda->woken_by(occasion);
  const auto position = std::ranges::find(rules, last.rule, &Rule::name) - rules.begin();
  progress.rules_begun = std::min(static_cast<std::size_t>(position) + 1, rules.size());

  journal.look_back(tick_before_first(in_pass), [&](const World& then) {
    const Agenda agenda(then, rulebook);
    if (const Rule* rule = agenda.find(occasion, last.rule)) {
      progress.subjects = std::make_shared<const std::vector<EntityId>>(subjects_due(*rule, then));
      progress.subjects_done = static_cast<std::size_t>(
          std::ranges::upper_bound(*progress.subjects, last.subject) - progress.subjects->begin());
    }
  });
  return progress;
}

}  // namespace elsewhen
