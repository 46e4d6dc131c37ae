#include <array>

#include <fmt/core.h>

#include "elsewhen/players.h"
#include "elsewhen/standings.h"
#include "elsewhen/verify.h"

#include "sections.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

constexpr std::int64_t matches = 1000;
constexpr std::int64_t one_verified_in = 25;
constexpr std::int64_t most_turns = 1000;

bool ends_in_memory(const std::shared_ptr<const Rulebook>& game, const Match::Start& start) {
  test::Table table(game, start.seed, start.settings);
  const Chooser player = random_player();
  while (table.referee.turn().number < most_turns && table.referee.open()) {
    table.referee.play(player(table.referee).value());
  }
  return has_finished(table.world);
}

bool ends_in_a_sound_file(const std::shared_ptr<const Rulebook>& game, const Match::Start& start) {
  const test::ScratchFolder folder;
  Match match = Match::create(folder / "match.db");
  const Moment end = match.run(match.start(game, start), {most_turns, random_player()}).end;
  return has_finished(match.world_at(end)) && verify(match).flaws.empty();
}

/// A failing card ends the benchmark with its message.
void play_all(Report& report, const char* name, Settings (*settings_for)(std::int64_t seed)) {
  const std::shared_ptr<const Rulebook> game = load_game(name);
  std::int64_t ended = 0;
  for (std::int64_t seed = 1; seed <= matches; ++seed) {
    const auto play = seed % one_verified_in == 0 ? ends_in_a_sound_file : ends_in_memory;
    ended += play(game, {seed, settings_for(seed)}) ? 1 : 0;
  }
  report.at_least(fmt::format("{}: with a result", name), static_cast<double>(ended), "matches",
                  matches);
}

}  // namespace

void measure_matches(Report& report) {
  Report::heading("1,000 random matches of each strategy game, with every 25th verified");
  play_all(report, "elements", [](std::int64_t) { return Settings{}; });
  play_all(report, "powerlines", [](std::int64_t seed) {
    const std::array maps{"lakeland", "crater"};
    return Settings{{"players", 2 + (seed % 7)},
                    {"teams", seed % 3 == 0 ? 2 : 0},
                    {"map", maps.at(static_cast<std::size_t>(seed % 2))}};
  });
}

}  // namespace elsewhen::bench
