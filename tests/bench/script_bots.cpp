#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "sections.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

constexpr std::size_t seats = 4;
constexpr std::int64_t matches = 200;

/// A share of trials, with Wilson's 95% interval.
struct Rate {
  double hits = 0;
  double trials = 0;

  void count(bool hit) {
    hits += hit ? 1 : 0;
    ++trials;
  }

  double low() const { return bound(-1); }
  double high() const { return bound(1); }

  std::string text() const {
    return fmt::format("{:.1f}% ({:.1f} to {:.1f}) of {}", 100 * hits / trials, 100 * low(),
                       100 * high(), trials);
  }

private:
  double bound(double side) const {
    constexpr double z = 1.959964;
    const double spread = z * std::sqrt((hits * (trials - hits) / trials) + (z * z / 4));
    return std::max(0.0, (hits + (z * z / 2) + (side * spread)) / (trials + (z * z)));
  }
};

/// How many enemy plants a player could lay lines to, over land and through enemies' buildings.
/// Their team-mate's buildings stop them unless `through_mate`.
std::size_t plants_in_reach(const World& world, const EntityId& player, bool through_mate) {
  std::set<EntityId> reached;
  std::vector<EntityId> frontier;
  std::map<EntityId, EntityId> owners;
  std::set<EntityId> enemy_plants;
  for (const EntityId& building : world.all(kinds::thing)) {
    if (world.get(building, keys::location).is_nil()) {
      continue;  // A tower's timer.
    }
    const EntityId tile = world.get(building, keys::location).as_entity();
    const EntityId owner = world.get(building, keys::owner).as_entity();
    owners.emplace(tile, owner);
    if (world.get(building, keys::type) != Value("plant")) {
      continue;
    }
    if (owner == player) {
      reached.insert(frontier.emplace_back(tile));
    } else if (!are_allied(world, owner, player)) {
      enemy_plants.insert(tile);
    }
  }
  const auto is_open = [&](const EntityId& tile) {
    const auto owner = owners.find(tile);
    return owner == owners.end() ? world.get(tile, keys::type) != Value("lake")
                                 : through_mate || owner->second == player ||
                                       !are_allied(world, owner->second, player);
  };
  for (std::size_t next = 0; next < frontier.size(); ++next) {
    for (const EntityId& near : world.neighbours(frontier[next], default_layer)) {
      if (is_open(near) && reached.insert(near).second) {
        frontier.push_back(near);
      }
    }
  }
  return static_cast<std::size_t>(std::ranges::count_if(
      enemy_plants, [&reached](const EntityId& tile) { return reached.contains(tile); }));
}

bool walls_in_mate(const World& world, const EntityId& player) {
  return std::ranges::any_of(players_playing(world), [&](const EntityId& mate) {
    return mate != player && are_allied(world, mate, player) &&
           plants_in_reach(world, mate, false) < plants_in_reach(world, mate, true);
  });
}

struct Tally {
  Rate wins;
  Rate captain_walls;
  Rate bully_walls;
  int forfeits = 0;
};

/// One captain and three bullies. The captain takes each seat in turn, on each map in turn.
void play(const std::shared_ptr<const Rulebook>& game, std::int64_t teams, std::int64_t seed,
          Tally& tally) {
  const auto number = static_cast<std::size_t>(seed);
  const std::array maps{"lakeland", "crater"};
  test::Table table(
      game, seed,
      {{"players", std::int64_t{seats}}, {"teams", teams}, {"map", maps.at(number / seats % 2)}});
  std::vector<std::string> names(seats, "bots/bully.lua");
  names[number % seats] = "bots/captain.lua";
  const Chooser bots =
      seat_players(names, seats, {.warn = [&tally](std::string_view) { ++tally.forfeits; }});

  std::set<EntityId> wallers;
  while (table.referee.open()) {
    const EntityId mover = table.referee.mover().value();
    table.referee.play(bots(table.referee).value());
    if (table.referee.is_turn_over() && !wallers.contains(mover) &&
        walls_in_mate(table.world, mover)) {
      wallers.insert(mover);
    }
  }

  const std::vector<EntityId> players = players_of(table.world);
  const EntityId& captain = players[number % seats];
  tally.wins.count(table.get(captain.str().c_str(), "_rank") == Value(1) &&
                   table.global("_result") != Value("draw"));
  for (const EntityId& player : players) {
    (player == captain ? tally.captain_walls : tally.bully_walls).count(wallers.contains(player));
  }
}

Tally play_all(std::int64_t teams) {
  const std::shared_ptr<const Rulebook> game = load_game("powerlines");
  Tally tally;
  for (std::int64_t seed = 1; seed <= matches; ++seed) {
    play(game, teams, seed, tally);
  }
  return tally;
}

}  // namespace

void measure_script_bots(Report& report) {
  Report::heading("Powerlines: the captain among three bullies, with 95% intervals");
  const Tally alone = play_all(0);
  report.judge("all against all: wins", alone.wins.text(), "surely over 35%",
               alone.wins.low() > 0.35);

  const Tally paired = play_all(2);
  report.judge("two teams: its team wins", paired.wins.text(), "surely over 50%",
               paired.wins.low() > 0.5);
  report.judge("two teams: walls its team-mate in", paired.captain_walls.text(),
               "surely below a bully's " + paired.bully_walls.text(),
               paired.captain_walls.high() < paired.bully_walls.low());
  report.at_most("forfeits", alone.forfeits + paired.forfeits, "", 0);
}

}  // namespace elsewhen::bench
