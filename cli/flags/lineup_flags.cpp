#include "lineup_flags.h"

#include <fmt/core.h>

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

void add_to_library_if_over(const Arguments& arguments, Match& match,
                            const std::filesystem::path& file, BranchId branch, Console& console) {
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
