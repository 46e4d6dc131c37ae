#include "turn_watcher.h"

#include <algorithm>
#include <span>
#include <utility>

#include "elsewhen/engine_cards.h"
#include "elsewhen/steps.h"

#include "seen_step.h"

namespace elsewhen {
namespace {

/// Whether the value holds a hidden entity, or the name of one.
bool tells_of_hidden(const Value& value, const SeenStep& step) {
  const auto tells = [&step](const Value& part) { return tells_of_hidden(part, step); };
  if (value.is(ValueType::list)) {
    return std::ranges::any_of(value.as_list(), tells);
  }
  if (value.is(ValueType::map)) {
    return std::ranges::any_of(value.as_map(), [&tells](const auto& entry) {
      return (entry.first.is(ValueType::entity) && tells(entry.first)) || tells(entry.second);
    });
  }
  return (value.is(ValueType::entity) || value.is(ValueType::text)) &&
         step.is_hidden(EntityId(value.view()));
}

bool passes_play(const Effect& effect) {
  return effect.rule.empty() && effect.card == engine_cards::next_player;
}

}  // namespace

TurnWatcher::TurnWatcher(RuleShelf& shelf, EntityId viewer)
    : shelf_(&shelf), viewer_(std::move(viewer)) {}

TurnWatcher::TurnWatcher(RuleShelf& shelf, EntityId viewer, World truth, Turn ended)
    : shelf_(&shelf),
      viewer_(std::move(viewer)),
      truth_(std::move(truth)),
      sight_(shelf, truth_, ended, viewer_) {}

const SeenTurn& TurnWatcher::watch(TurnRecord record) {
  if (record.turn != record_.turn) {
    record_ = {};
    ticks_done_ = 0;
    seen_ = {.record = {.turn = record.turn}, .true_ticks = {}};
  }
  const std::size_t known = std::exchange(record_, std::move(record)).moves.size();
  for (std::size_t number = known + 1; number <= record_.moves.size(); ++number) {
    watch_move(number);
  }
  join_passing_of_play();
  return seen_;
}

/// The passing of play is a step of its own only after a rule has fired, which may be hidden. So
/// the step before it always ends with it.
void TurnWatcher::join_passing_of_play() {
  const auto ticks = seen_.true_ticks.begin();
  std::ptrdiff_t first = 0;
  for (const Move& move : seen_.record.moves) {
    const auto end = static_cast<std::ptrdiff_t>(move.last_effect);
    if (end - first > 1 && passes_play(seen_.record.effects[move.last_effect - 1])) {
      std::replace(ticks + first, ticks + end - 1, Tick(ticks[end - 2]), ticks[end - 1]);
    }
    first = end;
  }
}

void TurnWatcher::watch_move(std::size_t number) {
  Move move = record_.moves[number - 1];
  std::vector<std::size_t> openers = step_openers(record_, number);
  if (openers.empty()) {
    openers.push_back(move.last_effect + 1);  // A facade may go by the turn's number.
  }
  // Which move holds the passing of play depends on whether a rule fired, be it hidden or not.
  if (openers.back() < move.last_effect && passes_play(record_.effects[move.last_effect - 1])) {
    openers.push_back(move.last_effect);
  }
  openers.push_back(move.last_effect + 1);
  for (std::size_t step = 0; step + 1 < openers.size(); ++step) {
    watch_step(move, openers[step], openers[step + 1] - 1);
  }
  TurnRecord& seen = seen_.record;
  const auto own =
      std::span(seen.effects).subspan(seen.moves.empty() ? 0 : seen.moves.back().last_effect);
  const bool is_idle = move.kind == MoveKind::world && std::ranges::all_of(own, passes_play);
  move.last_effect = seen.effects.size();
  move.last_tick = seen.last_tick();
  move.hash = sight_.hash();
  // Whether the world had a move of its own must not tell that something hidden happened in it.
  if (is_idle && !seen.moves.empty()) {
    Move& last = seen.moves.back();
    last.last_effect = move.last_effect;
    last.last_tick = move.last_tick;
    last.hash = move.hash;
    last.turn_over = move.turn_over;
  } else if (!is_idle || move.turn_over) {
    seen.moves.push_back(std::move(move));
  }
}

void TurnWatcher::watch_step(Move& move, std::size_t first, std::size_t last) {
  const std::size_t start = ticks_done_;
  for (; ticks_done_ < record_.changes.size() && record_.changes[ticks_done_].effect <= last;
       ++ticks_done_) {
    const Change& change = record_.changes[ticks_done_];
    truth_.put(change.entity, change.key, change.new_value);
  }
  const Sight before = std::exchange(sight_, Sight(*shelf_, truth_, record_.turn, viewer_));
  const std::shared_ptr<const Rulebook> rules = shelf_->of(truth_);
  const SeenStep step(
      {&record_, first, last, std::span(record_.changes).subspan(start, ticks_done_ - start),
       &truth_, &before, &sight_},
      *rules, viewer_);
  step.add_to(seen_.record);
  seen_.true_ticks.resize(seen_.record.effects.size(),
                          Tick(static_cast<std::int64_t>(ticks_done_)));
  redact(move, step);
}

void TurnWatcher::redact(Move& move, const SeenStep& step) const {
  if (move.kind == MoveKind::setup) {
    move.choice =
        Value::map({{"options", move.choice.at("options")}, {"rules", move.choice.at("rules")}});
  } else if (move.kind == MoveKind::edit) {
    move.notation = "edit";
    move.choice = Value::list({});
  } else if (move.kind == MoveKind::decision && move.player != viewer_ &&
             (step.is_secret() || tells_of_hidden(move.choice, step))) {
    move.notation = step.is_secret() ? "?" : step.verb() + " ?";
    move.choice = nil;
  }
}

}  // namespace elsewhen
