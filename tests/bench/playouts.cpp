#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/assess.h"
#include "elsewhen/bot_dice.h"

#include "bare_connect_four.h"
#include "connect_four.h"
#include "sections.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

using Draws = std::optional<Decision> (Referee::*)(const Referee::Dice&);

/// Each match is a playout from the opening, and is undone.
Tally play_by(const std::shared_ptr<const Rulebook>& game, Draws draw, int matches) {
  test::Table table(game);
  Referee& referee = table.referee;
  referee.open();
  const Value first_player = referee.mover().value().name();
  const Referee::Dice dice = dice_from(Draw(1, 0));
  Tally tally;
  for (int match = 0; match < matches; ++match) {
    referee.sketch([&] {
      while (const std::optional<Decision> move = (referee.*draw)(dice)) {
        referee.play(*move);
        referee.open();
        ++tally.moves;
      }
      tally.first_player_wins += table.global("_result") == first_player ? 1 : 0;
    });
  }
  return tally;
}

struct Contender {
  int matches;
  std::function<Tally(int matches)> play;
  double rate = 0;  ///< Moves a second.
};

/// They take turns, and each keeps its best rate, as other work on the machine can only lower it.
void race(const std::vector<Contender*>& contenders) {
  constexpr int rounds = 9;
  constexpr double known_odds = 0.556;
  for (int round = 0; round < rounds; ++round) {
    for (Contender* each : contenders) {
      Tally tally;
      const double seconds = time_of([&] { tally = each->play(each->matches); });
      each->rate = std::max(each->rate, static_cast<double>(tally.moves) / seconds);
      const double odds = static_cast<double>(tally.first_player_wins) / each->matches;
      if (std::abs(odds - known_odds) > 3 / std::sqrt(each->matches)) {
        throw std::runtime_error("one of the games is not random connect four");
      }
    }
  }
}

double iterations_a_second(const std::shared_ptr<const Rulebook>& game) {
  test::Table table(game);
  table.referee.open();
  Assessor assessor({.threads = 1});
  double rate = 0;
  for (int attempt = 0; attempt < 5; ++attempt) {
    Assessment found;
    const double seconds = time_of([&] {
      found = assessor.assess(table.referee, table.referee.mover().value(), {.iterations = 10'000});
    });
    rate = std::max(rate, static_cast<double>(found.iterations) / seconds);
  }
  return rate;
}

void compare(Report& report, const std::shared_ptr<const Rulebook>& game, Contender bare,
             std::optional<double> target) {
  constexpr int matches = 5'000;
  Contender listing{matches,
                    [&](int count) { return play_by(game, &Referee::random_move, count); }};
  Contender drawing{matches,
                    [&](int count) { return play_by(game, &Referee::quick_random_move, count); }};
  race({&bare, &listing, &drawing});
  Report::figure("with no engine", bare.rate, "moves/s");
  Report::figure("playouts", drawing.rate, "moves/s");
  if (target) {
    report.at_least("  against no engine", drawing.rate / bare.rate, "times", *target);
  } else {
    Report::figure("  against no engine", drawing.rate / bare.rate, "times");
  }
  Report::figure("playouts that list every legal move first", listing.rate, "moves/s");
  Report::figure("  against no engine", listing.rate / bare.rate, "times");
  Report::figure("mcts from the opening", iterations_a_second(game), "iterations/s");
}

}  // namespace

void measure_playouts(Report& report) {
  const Contender bare_lua{10'000, play_in_bare_lua};
  Report::heading("Connect four at random on one core, with Lua cards and discs as stats");
  compare(report, load_game(ELSEWHEN_CONNECT_FOUR_IN_LUA), bare_lua, 0.5);

  Report::heading("The same with discs as things, as in the example `connect-four`");
  compare(report, load_game("connect-four"), bare_lua, std::nullopt);

  Report::heading("With C++ cards and discs as stats");
  compare(report, load_native_game("connect-four", {.native = declare_connect_four}),
          {100'000, play_in_plain_cpp}, 0.25);
}

}  // namespace elsewhen::bench
