#include "payoffs.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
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
    payoffs.push_back({chance, (Payoff::chance_weight * chance) +
                                   (Payoff::merit_weight * merit_of(standings, sides, seat))});
  }
  return payoffs;
}

double evaluation_of(Referee& referee, const EntityId& player) {
  const Card* hook = referee.rulebook().find_card(CardKind::hook, evaluate_hook);
  if (hook == nullptr) {
    return 0;
  }
  const Value worth = referee.ask(*hook, player);
  if (!worth.is_number() || !std::isfinite(worth.as_real())) {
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

}  // namespace

Payoffs payoffs_of(Referee& referee) {
  if (has_finished(referee.world())) {
    return payoffs_by_result(referee.world());
  }
  const std::vector<EntityId> players = players_of(referee.world());
  const std::vector<std::size_t> sides = sides_of(referee.world(), players);
  std::vector<double> odds = totals_of(referee, players, sides);
  constexpr double odds_of_a_point =
      3;  // A lead of one point makes a side this much likelier to win.
  // A side that plays against the game itself is measured against 0.
  const double best = is_one_side(sides) ? std::max(odds[0], 0.0) : std::ranges::max(odds);
  double all = is_one_side(sides) ? std::pow(odds_of_a_point, -best) : 0;
  for (double& each : odds) {
    each = each == out_of_play ? 0 : std::pow(odds_of_a_point, each - best);
    all += each;
  }
  Payoffs payoffs;
  payoffs.reserve(sides.size());
  for (const std::size_t side : sides) {
    const double chance = all > 0 ? odds[side] / all : 0;
    // However well it looks, a win in the hand is worth more.
    payoffs.push_back({chance, (Payoff::merit_weight / 2) + (Payoff::chance_weight * chance)});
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

std::vector<double> chances_in(const Payoffs& payoffs) {
  std::vector<double> chances(payoffs.size());
  std::ranges::transform(payoffs, chances.begin(), &Payoff::chance);
  return chances;
}

}  // namespace elsewhen
