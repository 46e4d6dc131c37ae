#include "playing_ahead.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "elsewhen/bot_dice.h"
#include "elsewhen/question.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

namespace elsewhen {
namespace {

/// The moves with nothing to choose, which is how games spell "I am done". The clock's comes first.
std::vector<Decision> plain_moves(const Rulebook& rulebook) {
  std::vector<Decision> moves;
  for (const RuleDeclaration& rule : rulebook.rules()) {
    const MoveForm* form = rulebook.find_move(rule.name);
    if (form != nullptr && form->listed && !form->choices && form->steps.empty()) {
      const std::optional<Clock>& clock = rulebook.clock();
      moves.insert(clock && clock->move == rule.name ? moves.begin() : moves.end(), {rule.name});
    }
  }
  return moves;
}

/// Plays the first plain move that ends the turn and does not give up. Returns whether it found
/// one.
bool pass(Referee& referee, std::int64_t& played) {
  if (!referee.world().turn_stats().questions.is_nil()) {
    return false;
  }
  const EntityId mover = referee.mover().value();
  const Turn turn = referee.turn();
  const Referee::Checkpoint start = referee.checkpoint();
  for (const Decision& move : plain_moves(referee.rulebook())) {
    if (!referee.world().get(rule_entity(move.move), keys::enabled).is_true() ||
        !is_subject(referee.world(), move.move, mover) || !referee.weigh(move).decision) {
      continue;
    }
    ++played;
    referee.play(move);
    const bool gives_up = has_dropped_out(referee.world(), mover) ||
                          (has_finished(referee.world()) && !referee.rulebook().clock() &&
                           referee.world().get(mover, keys::rank) != Value(1));
    if (referee.is_turn_over() && !gives_up) {
      referee.open();
      return referee.turn() != turn || referee.is_finished();
    }
    referee.rewind(start);
  }
  return false;
}

}  // namespace

bool has_secrets(Referee& referee) {
  return referee.has_facades() || !referee.world().turn_stats().together.is_nil();
}

Hash key_for_mover(Referee& referee) {
  if (!has_secrets(referee)) {
    return key_of_position(referee);
  }
  Hash key = 0;
  referee.look_as_mover([&] { key = key_of_position(referee); });
  return key;
}

Hash key_of_position(const Referee& referee) {
  const Hash key =
      hash_number(static_cast<std::uint64_t>(referee.turn().number), referee.world().hash());
  return hash_number(referee.decisions_this_turn(), key);
}

Menu menu_of(Referee& referee, const Draw& draw) {
  constexpr std::size_t most_listed = 1000;
  constexpr std::size_t samples = 200;
  Menu menu{referee.legal_moves(most_listed + 1)};
  const Referee::Dice dice = dice_from(draw);
  if (menu.moves.size() > most_listed) {
    menu = {.is_complete = false};
    for (std::size_t sample = 0; sample < samples; ++sample) {
      Decision move = referee.random_move(dice).value();
      if (std::ranges::find(menu.moves, move) == menu.moves.end()) {
        menu.moves.push_back(std::move(move));
      }
    }
  }
  for (std::size_t last = menu.moves.size(); last > 1; --last) {
    std::swap(menu.moves[last - 1], menu.moves[dice(last)]);
  }
  return menu;
}

void advance(Referee& referee, const Decision& decision) {
  referee.play(decision);
  referee.open();
}

std::int64_t finish_turn(Referee& referee, const Referee::Dice& dice) {
  constexpr std::int64_t most_moves = 100;
  const Turn turn = referee.turn();
  std::int64_t played = 0;
  while (played < most_moves && referee.awaits_decision() && referee.turn() == turn &&
         referee.decisions_this_turn() > 0 && !pass(referee, played)) {
    const std::optional<Decision> move = referee.random_move(dice);
    if (!move) {
      break;
    }
    ++played;
    advance(referee, *move);
  }
  return played;
}

}  // namespace elsewhen
