#include "foresight.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"
#include "elsewhen/error.h"
#include "elsewhen/question.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

namespace elsewhen {
namespace {

/// For each seat, the first seat of its side.
std::vector<std::size_t> sides_of(const World& world, const std::vector<EntityId>& players) {
  std::vector<std::size_t> sides;
  sides.reserve(players.size());
  for (const EntityId& player : players) {
    const auto first = std::ranges::find_if(
        players, [&](const EntityId& other) { return are_allied(world, player, other); });
    sides.push_back(static_cast<std::size_t>(first - players.begin()));
  }
  return sides;
}

/// From 0 to 1, for rank and for the margin of score over the seats of other sides.
double merit_of(const std::vector<Standing>& standings, const std::vector<std::size_t>& sides,
                std::size_t seat) {
  double rivals = 0;
  double beaten = 0;
  double their_scores = 0;
  for (std::size_t other = 0; other < standings.size(); ++other) {
    if (sides[other] != sides[seat]) {
      ++rivals;
      beaten += standings[seat].rank < standings[other].rank ? 0.5 : 0;
      beaten += standings[seat].rank <= standings[other].rank ? 0.5 : 0;
      their_scores += standings[other].score.as_real();
    }
  }
  rivals = std::max(rivals, 1.0);
  const double margin = standings[seat].score.as_real() - (their_scores / rivals);
  return ((beaten / rivals) + 0.5 + (0.5 * margin / (std::abs(margin) + 10))) / 2;
}

Payoffs payoffs_by_result(const World& world) {
  const std::vector<Standing> standings = standings_of(world);
  const std::vector<std::size_t> sides = sides_of(world, players_of(world));
  std::vector<bool> has_won(sides.size());
  for (std::size_t seat = 0; seat < sides.size(); ++seat) {
    has_won[sides[seat]] = has_won[sides[seat]] || standings[seat].rank == 1;
  }
  const auto winners = static_cast<double>(std::count(has_won.begin(), has_won.end(), true));
  Payoffs payoffs;
  payoffs.reserve(sides.size());
  for (std::size_t seat = 0; seat < sides.size(); ++seat) {
    const double chance = standings[seat].rank == 1 ? 1 / winners : 0;
    payoffs.push_back({chance, (0.9 * chance) + (0.1 * merit_of(standings, sides, seat))});
  }
  return payoffs;
}

double evaluation_of(Referee& referee, const EntityId& player) {
  const Card* hook = referee.rulebook().find_card(CardKind::hook, evaluate_hook);
  if (hook == nullptr) {
    return 0;
  }
  const Value worth = referee.ask(*hook, player);
  if (!(worth.is(ValueType::integer) || worth.is(ValueType::real)) ||
      !std::isfinite(worth.as_real())) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the evaluation must be a finite number, not {}", to_label(worth)),
                {.where = hook->source.str()});
  }
  return worth.as_real();
}

constexpr double out_of_play = -std::numeric_limits<double>::infinity();

/// The sum of each side's evaluations, at its first seat. All else is out_of_play.
std::vector<double> totals_of(Referee& referee, const std::vector<EntityId>& players,
                              const std::vector<std::size_t>& sides) {
  std::vector<double> totals(players.size(), out_of_play);
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    if (!has_dropped_out(referee.world(), players[seat])) {
      double& total = totals[sides[seat]];
      total = (total == out_of_play ? 0 : total) + evaluation_of(referee, players[seat]);
    }
  }
  return totals;
}

bool is_one_side(const std::vector<std::size_t>& sides) {
  return std::ranges::max(sides) == 0;
}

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

Payoffs payoffs_of(Referee& referee) {
  if (has_finished(referee.world())) {
    return payoffs_by_result(referee.world());
  }
  const std::vector<EntityId> players = players_of(referee.world());
  const std::vector<std::size_t> sides = sides_of(referee.world(), players);
  std::vector<double> odds = totals_of(referee, players, sides);
  // A side that plays against the game itself is measured against 0.
  const double best = is_one_side(sides) ? std::max(odds[0], 0.0) : std::ranges::max(odds);
  double all = is_one_side(sides) ? std::pow(3, -best) : 0;
  for (double& each : odds) {
    each = each == out_of_play ? 0 : std::pow(3, each - best);
    all += each;
  }
  Payoffs payoffs;
  payoffs.reserve(sides.size());
  for (const std::size_t side : sides) {
    const double chance = all > 0 ? odds[side] / all : 0;
    // However well it looks, a win in the hand is worth more.
    payoffs.push_back({chance, 0.05 + (0.9 * chance)});
  }
  return payoffs;
}

bool is_outright_win(const Payoffs& payoffs, std::size_t seat) {
  return payoffs[seat].chance == 1 &&
         std::ranges::any_of(payoffs, [](const Payoff& each) { return each.chance == 0; });
}

bool has_evaluation(const Rulebook& rulebook) {
  return rulebook.find_card(CardKind::hook, evaluate_hook) != nullptr;
}

double lead_of(Referee& referee, const EntityId& player) {
  const std::vector<EntityId> players = players_of(referee.world());
  const std::vector<std::size_t> sides = sides_of(referee.world(), players);
  std::vector<double> totals = totals_of(referee, players, sides);
  const double own = std::exchange(totals[sides[seat_of(referee.world(), player)]], out_of_play);
  const double best_other = std::ranges::max(totals);
  return best_other == out_of_play ? own : own - best_other;
}

std::size_t seat_of(const World& world, const EntityId& player) {
  const Value::List& players = world.turn_stats().players.as_list();
  return static_cast<std::size_t>(std::ranges::find(players, Value(player)) - players.begin());
}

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

Deadline::Deadline(std::optional<double> seconds, std::function<bool()> should_stop)
    : seconds_(seconds), should_stop_(std::move(should_stop)) {}

bool Deadline::has_passed() const {
  if (should_stop_ && should_stop_()) {
    throw Error(ErrorKind::stopped, "the bot was stopped");
  }
  return seconds_ &&
         std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() >=
             *seconds_;
}

}  // namespace elsewhen
