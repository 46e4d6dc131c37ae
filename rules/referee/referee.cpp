#include "elsewhen/referee.h"

#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

#include "edits/apply_edit.h"
#include "firing/firing.h"
#include "plans/follow_plan.h"
#include "plans/schedule.h"
#include "progress.h"
#include "rulebook/waking.h"
#include "set_up.h"
#include "visible_choice.h"

namespace elsewhen {
namespace {

using Stage = Referee::Progress::Stage;

/// `file:line` of the last card that has changed anything in the turn, if one has.
std::string last_source(const TurnRecord& turn) {
  for (const Effect& effect : std::views::reverse(turn.effects)) {
    if (!effect.source.empty()) {
      return effect.source.str();
    }
  }
  return "";
}

/// One step of the world's phase. Returns whether it was recorded.
bool fire(Referee& referee, const Rule& rule, const EntityId& subject, const Text& event,
          const Value& detail) {
  Step step(referee, rule.name, subject, event);
  if (rule.watched) {
    step.journal().begin_effect(
        {.rule = rule.name, .card = engine_cards::wake, .event = event, .subject = subject});
    step.journal().write(subject, rule.watched->awake, nil);
  }
  Firing(step, rule.name, subject, event).run(rule, detail);
  return step.close();
}

}  // namespace

Referee::Referee(const Rulebook& rulebook, Journal& journal, const Witness* witness,
                 const Archive* archive)
    : rulebook_(&rulebook),
      journal_(&journal),
      witness_(witness),
      archive_(archive),
      progress_(read_progress(journal, rulebook)) {
  if (const Value& guest = world().get(world_entity, copy_for_key); guest.is(ValueType::entity)) {
    viewer_ = guest.as_entity();  // Their facade is up already.
  }
}

template <typename Act>
void Referee::atomically(const Act& act) {
  const Checkpoint before = checkpoint();
  try {
    act();
  } catch (...) {
    rewind(before);
    throw;
  }
}

void Referee::rewind(const Checkpoint& checkpoint) {
  journal_->rollback(checkpoint.mark);
  progress_ = checkpoint.progress;
  attended_.reset();
}

void Referee::read_agenda() {
  agenda_ = std::make_shared<const Agenda>(world(), *rulebook_);
  agenda_revision_ = world().rules_revision();
}

void Referee::end_move(Move&& move) {
  // An edit may be the first of several that mend a match.
  if (!world().turn_stats().questions.is_nil() && move.kind != MoveKind::edit && is_real_play()) {
    require_visible_choice(*this);
  }
  move.turn_over = is_turn_over();
  journal_->end_here(move);
  journal_->add_move(std::move(move));
}

void Referee::set_up(std::int64_t seed, const Value& options) {
  atomically([&] {
    build_world(*this, *journal_, seed, options);
    hand_over();
    agenda()->validate();
    wake_watchers(*journal_, *std::shared_ptr(agenda()), 0);
    end_move({.kind = MoveKind::setup,
              .choice = Value::map(
                  {{"seed", seed}, {"options", options}, {"rules", rulebook_->version()}})});
  });
}

void Referee::run_world(std::size_t steps) {
  if (is_finished()) {
    throw Error(ErrorKind::illegal_move, "the match has finished");
  }
  atomically([&] {
    if (is_turn_over()) {
      journal_->begin_turn();
      enter(Stage::plans);
      progress_.decisions = 0;
    }
    run_stages(steps);
    if (journal_->has_loose_effects() || is_turn_over()) {
      if (is_turn_over()) {
        hand_over();
      }
      end_move({.kind = MoveKind::world});
    }
  });
}

void Referee::enter(Stage stage) {
  if (progress_.agenda) {
    progress_ = {.decisions = progress_.decisions};
  }
  progress_.stage = stage;
}

void Referee::run_stages(std::size_t steps) {
  while (steps > 0 && !is_turn_over() && !awaits_decision()) {
    if (run_next()) {
      --steps;
    } else {
      enter(static_cast<Stage>(static_cast<int>(progress_.stage) + 1));
    }
  }
}

bool Referee::run_next() {
  if (progress_.stage == Stage::plans) {
    const std::optional<EntityId> plan = due_plan(world(), turn());
    if (plan) {
      follow_plan(*this, *plan);
    }
    return plan.has_value();
  }
  return progress_.stage != Stage::deciding && (progress_.agenda || agenda()->has_timed_rules()) &&
         fire_next();
}

bool Referee::fire_next() {
  const Text& occasion = occasion_of(progress_.stage);
  if (!progress_.agenda) {
    if (agenda()->woken_by(occasion).empty()) {
      return false;
    }
    progress_.agenda = agenda();
  }
  const std::vector<const Rule*>& planned = progress_.agenda->woken_by(occasion);
  // Which rules run in a stage is fixed when it begins, but a rule's decks are read as it fires.
  const auto current_rule = [&] {
    const Rule* rule = planned[progress_.rules_begun - 1];
    return agenda() == progress_.agenda ? rule : agenda()->find(occasion, rule->name);
  };
  const bool is_event = progress_.stage != Stage::each_turn;

  while (true) {
    if (!progress_.subjects || progress_.subjects_done == progress_.subjects->size()) {
      if (progress_.rules_begun == planned.size()) {
        return false;
      }
      ++progress_.rules_begun;
      const Rule* rule = current_rule();
      progress_.subjects = std::make_shared<const std::vector<EntityId>>(
          rule != nullptr ? subjects_due(*rule, world()) : std::vector<EntityId>{});
      progress_.subjects_done = 0;
      continue;
    }
    const EntityId& subject = (*progress_.subjects)[progress_.subjects_done++];
    const Rule* rule = current_rule();
    if (rule == nullptr || !rule->on.suits(world(), subject)) {
      continue;
    }
    const std::shared_ptr<const Agenda> keeps_rule_alive = agenda_;
    const Text& event = is_event ? occasion : no_name;
    const Value player = is_event ? world().turn_stats().to_move : nil;
    if (fire(*this, *rule, subject, event, player)) {
      return true;
    }
  }
}

void Referee::hand_over() {
  const Value next = world().turn_stats().next;
  if (!next.is_nil()) {
    journal_->begin_effect(
        {.card = engine_cards::next_player, .event = events::turn_end, .subject = world_entity});
    journal_->write(world_entity, keys::to_move, next);
    journal_->write(world_entity, keys::next, nil);
    journal_->write(world_entity, keys::together, nil);
  }
}

bool Referee::can_skip_opening() {
  return !is_ending() && !agenda()->has_timed_rules() &&
         !due_plan(world(), turn().next()).has_value();
}

bool Referee::open() {
  if (awaits_decision()) {
    return true;
  }
  if (!player_to_move(world())) {
    return false;
  }
  // A copy has all that could be seen of an opening, by the time that anyone may move after it.
  const auto is_copy = [this] {
    return imagined_depth_ == 0 && !is_finished() &&
           !world().get(world_entity, copy_for_key).is_nil();
  };
  if (is_turn_over() && (can_skip_opening() || is_copy())) {
    journal_->begin_turn();
    enter(Stage::deciding);
    progress_.decisions = 0;
    return true;
  }
  atomically([this] {
    constexpr int most_idle_turns = 10'000;
    for (int turns = 0; !awaits_decision() && !is_finished(); ++turns) {
      if (turns == most_idle_turns) {
        throw Error(ErrorKind::card_failed,
                    fmt::format("{} turns went by in which no player was to move", turns),
                    {.where = last_source(journal_->present()),
                     .advice = "Look for a rule that ends every turn as it opens."});
      }
      run_world();
    }
  });
  return awaits_decision();
}

void Referee::take_a_tick(Effect&& effect) {
  const Value& count = world().get(world_entity, keys::idle);
  journal_->begin_effect(std::move(effect));
  journal_->write(world_entity, keys::idle, count.is_nil() ? 1 : count.as_integer() + 1);
}

void Referee::decide(const Decision& decision, std::string notation) {
  atomically([&] { end_move(make(decision, std::move(notation))); });
}

void Referee::play(const Decision& decision, std::string notation) {
  atomically([&] {
    Move move = make(decision, std::move(notation));
    journal_->end_here(move);
    run_stages(all_steps);
    // The turn's end is a move of its own only if rules fired in it.
    if (journal_->present().effects.size() > move.last_effect) {
      journal_->add_move(std::exchange(move, {.kind = MoveKind::world}));
    }
    if (is_turn_over()) {
      hand_over();
    }
    end_move(std::move(move));
  });
}

void Referee::play(std::string_view notation) {
  atomically([&] {
    open();
    const Verdict verdict = judge(notation);
    if (!verdict.decision) {
      throw Error(ErrorKind::illegal_move,
                  fmt::format("'{}' is not legal: {}", notation, verdict.reason));
    }
    play(*verdict.decision, this->notation(*verdict.decision));
  });
}

void Referee::sketch(const std::function<void()>& body) {
  const Checkpoint start = checkpoint();
  const Sketch sketch(*journal_);
  atomically(body);
  rewind(start);
}

void Referee::edit(const std::vector<Assignment>& edit) {
  atomically([&] {
    const Effect effect{.card = engine_cards::edit, .subject = world_entity};
    const Journal::Mark start = journal_->mark();
    journal_->begin_effect(Effect(effect));
    apply_edit(*journal_, edit);
    settle_edited_plans(*journal_, start);
    wake_watchers(*journal_, *std::shared_ptr(agenda()), start.changes);
    journal_->prune(start);
    if (journal_->present().changes.size() == start.changes) {
      take_a_tick(Effect(effect));
    }
    if (world().get(world_entity, keys::rules) == Value(rulebook_->version())) {
      agenda()->validate();
    }
    end_move({.kind = MoveKind::edit, .notation = describe_edit(edit), .choice = to_choice(edit)});
    // The edit may wake rules that had nothing to do, as it would after reopening the file.
    progress_ = read_progress(*journal_, *rulebook_);
  });
}

Value Referee::ask(const Card& hook, const EntityId& subject, const Value& detail) {
  return Firing::consult(*this, hook, subject, detail);
}

}  // namespace elsewhen
