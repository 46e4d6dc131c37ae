#include "lineup_flags.h"

#include <fmt/core.h>

#include "elsewhen/games_own_player.h"
#include "elsewhen/library.h"
#include "elsewhen/players.h"

namespace elsewhen::cli {

std::filesystem::path library_from(const Arguments& arguments) {
  return arguments.has("--library") ? std::filesystem::path(arguments.text("--library"))
                                    : usual_library();
}

Lineup lineup_from(const Arguments& arguments, Lineup lineup) {
  lineup.is_rated = lineup.is_rated && !arguments.has("--practice");
  if (!arguments.has("--names")) {
    return lineup;
  }
  const std::vector<std::string> names = split_players(arguments.text("--names"));
  if (names.size() > lineup.entrants.size()) {
    throw usage_error(fmt::format("--names has {} names, but the game seats {}", names.size(),
                                  lineup.entrants.size()));
  }
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    if (!names[seat].empty()) {
      lineup.entrants[seat] = entrant_named(lineup.entrants[seat].player, names[seat]);
    }
  }
  return lineup;
}

Lineup empty_lineup(const Rulebook& game, const Settings& settings) {
  Lineup lineup;
  for (const Seat& seat : game.seats(game.choose_options(settings))) {
    lineup.entrants.push_back({EntityId(seat.player)});
  }
  return lineup;
}

void adapt_bots(const Arguments& arguments, const std::string& game, Lineup& lineup) {
  for (Lineup::Entrant& entrant : lineup.entrants) {
    if (entrant.bot == adaptive_bot) {
      entrant.bot = adapted_bot(library_from(arguments), game, lineup);
    }
  }
}

Chooser players_of_lineup(const Lineup& lineup, const Seating& seating, bool& waits) {
  const Chooser person = [&waits](Referee& /*referee*/) -> std::optional<Decision> {
    waits = true;
    throw Error(ErrorKind::stopped, "a person is to move");
  };
  std::map<EntityId, Chooser> named;
  for (const auto& [player, name, bot] : lineup.entrants) {
    if (!name.empty()) {
      named[player] = bot.empty() ? person : player_named_by_game(bot, seating);
    }
  }
  return [named, others = seat_players({}, lineup.entrants.size(), seating)](Referee& referee) {
    const auto found = named.find(referee.mover().value());
    return found == named.end() ? others(referee) : found->second(referee);
  };
}

void shelve(const Arguments& arguments, Match& match, const std::filesystem::path& file,
            BranchId branch, Console& console) {
  if (!is_for_the_library(match, branch)) {
    return;
  }
  try {
    for (const std::string& line :
         news_of(add_to_library(library_from(arguments), match, file, branch))) {
      console.tell(line);
    }
  } catch (const Error& error) {
    console.complain(
        fmt::format("The match is not in the library: {}\n'elsewhen library --add' "
                    "adds it later.",
                    error.what()));
  }
}

}  // namespace elsewhen::cli
