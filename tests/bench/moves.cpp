#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/players.h"

#include "sections.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

constexpr double target_ms = 2;
constexpr std::int64_t seeds = 10;
constexpr std::size_t positions_a_match = 10;
constexpr int repeats = 5;

struct Listing {
  double ms = 0;
  std::size_t moves = 0;
};

/// The mean of a few, so that each position bears its share of Lua's garbage collection.
Listing time_listing(Referee& referee) {
  Listing listing;
  const double start = processor_seconds();
  for (int round = 0; round < repeats; ++round) {
    listing.moves = list_moves(referee).size();
  }
  listing.ms = 1e3 * (processor_seconds() - start) / repeats;
  return listing;
}

/// Plays a random match, and goes through it again to list the moves at the start of turns that are
/// spread over its middle half. A player has the most to spend, and so the most moves, at the
/// start.
void sample_match(const std::shared_ptr<const Rulebook>& game, const Settings& settings,
                  std::int64_t seed, std::vector<Listing>& listings) {
  std::vector<Decision> decisions;
  std::vector<std::size_t> openings;
  const Chooser player = random_player();
  for (test::Table first(game, seed, settings); first.referee.open();) {
    if (first.referee.decisions_this_turn() == 0) {
      openings.push_back(decisions.size());
    }
    first.referee.play(decisions.emplace_back(player(first.referee).value()));
  }
  test::Table again(game, seed, settings);
  std::size_t made = 0;
  for (std::size_t position = 0; position < positions_a_match; ++position) {
    const std::size_t turn =
        openings.size() * (positions_a_match + 2 * position) / (4 * positions_a_match);
    for (; again.referee.open() && made < openings.at(turn); ++made) {
      again.referee.play(decisions[made]);
    }
    listings.push_back(time_listing(again.referee));
  }
}

void measure_game(Report& report, const std::string& label, const char* name,
                  const Settings& settings) {
  const std::shared_ptr<const Rulebook> game = load_game(name);
  std::vector<Listing> listings;
  for (std::int64_t seed = 1; seed <= seeds; ++seed) {
    sample_match(game, settings, seed, listings);
  }
  std::ranges::sort(listings, {}, &Listing::ms);
  const Listing& median = listings[listings.size() / 2];
  report.at_most(fmt::format("{}, median ({} moves)", label, median.moves), median.ms, "ms",
                 target_ms);
  report.at_most(fmt::format("{}, worst ({} moves)", label, listings.back().moves),
                 listings.back().ms, "ms", target_ms);
}

}  // namespace

void measure_moves(Report& report) {
  Report::heading("Listing the legal moves in mid-game, with notation and cost");
  measure_game(report, "elements", "elements", {});
  measure_game(report, "powerlines, 2 players", "powerlines", {{"players", 2}});
  measure_game(report, "powerlines, 8 players", "powerlines", {{"players", 8}});
}

}  // namespace elsewhen::bench
