#include "reenactment.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"
#include "elsewhen/steps.h"

namespace elsewhen {
namespace {

/// Whether the move at that index leaves a question waiting for its answer.
bool ends_with_question(const TurnRecord& source, std::size_t index) {
  const Tick start = index > 0 ? source.moves[index - 1].last_tick : Tick(0);
  const Tick end = std::min(source.moves[index].last_tick, source.last_tick());
  for (Tick tick = end; tick > start; tick = tick.previous()) {
    const Change& change = source.change_at(tick);
    if (change.key == keys::questions && change.entity == world_entity) {
      return !change.new_value.is_nil();
    }
  }
  return false;
}

/// Whether the world's phase at that index is to run as far as it can. Otherwise it may have been
/// cut short, and runs for as many steps as it has. Other rules may need more to get as far.
bool runs_to_its_end(const TurnRecord& source, std::size_t index) {
  const Move& move = source.moves[index];
  // A record of moves alone cannot say how many steps one has.
  const bool lacks_effects = source.effects.size() < move.last_effect;
  return move.turn_over || lacks_effects || ends_with_question(source, index);
}

}  // namespace

std::optional<std::string> Reenactment::follow(const TurnRecord& source, std::size_t index,
                                               std::size_t steps_done) {
  const Move& move = source.moves.at(index);
  sitting_->archive().pin(source);
  if (move.kind == MoveKind::decision) {
    return follow_decision(source, index);
  }
  if (move.kind == MoveKind::world) {
    follow_world(source, index, steps_done);
    return std::nullopt;
  }
  if (move.kind == MoveKind::setup) {
    return "a set-up can only be the first move";
  }
  Referee& referee = sitting_->referee();
  try {
    referee.edit(edit_from_choice(move.choice));
  } catch (const Error& refusal) {
    if (is_interruption(refusal)) {
      throw;
    }
    return refusal.cause();
  }
  return std::nullopt;
}

void Reenactment::follow_world(const TurnRecord& source, std::size_t index,
                               std::size_t steps_done) {
  Referee& referee = sitting_->referee();
  const Turn turn(referee.turn().number - drift_);
  // A decision that ends its turn has run the turn's end with it.
  const bool done = turn > source.turn || (turn == source.turn && referee.is_turn_over());
  if (!done && !referee.is_finished()) {
    referee.run_world(runs_to_its_end(source, index) ? Referee::all_steps
                                                     : count_steps(source, index + 1) - steps_done);
  }
}

std::optional<std::string> Reenactment::follow_decision(const TurnRecord& source,
                                                        std::size_t index) {
  const Move& move = source.moves[index];
  Referee& referee = sitting_->referee();
  const bool names_player = move.player != EntityId();  // A salvaged move may not.
  if (referee.open() && names_player && player_to_move(referee.world()) != move.player) {
    return fmt::format("it is the move of {}", player_to_move(referee.world()).value().view());
  }
  const Verdict verdict = referee.judge(move.notation);
  if (!verdict.decision) {
    return verdict.reason;
  }
  align_with(source.turn, referee.turn());

  // Where the source forked between this decision and the end of its turn, there may be an edit in
  // between, or nothing more: then the end must wait for the moves that hold it.
  const Move* next = index + 1 < source.moves.size() ? &source.moves[index + 1] : nullptr;
  const bool goes_on = move.turn_over || (next != nullptr && next->kind != MoveKind::edit &&
                                          (next->kind == MoveKind::decision || next->turn_over));
  if (goes_on) {
    referee.play(*verdict.decision, referee.notation(*verdict.decision));
  } else {
    referee.decide(*verdict.decision, referee.notation(*verdict.decision));
  }
  return std::nullopt;
}

}  // namespace elsewhen
