#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "elsewhen/library.h"
#include "elsewhen/standings.h"

#include "commands/commands.h"
#include "flags/game_flags.h"
#include "flags/lineup_flags.h"
#include "flags/match_flags.h"
#include "library_output.h"

namespace elsewhen::cli {
namespace {

Exit list(const Arguments& arguments, Console& console) {
  constexpr std::size_t usually_listed = 20;
  const std::filesystem::path path = library_from(arguments);
  const LibraryFile library(path, Access::read);
  std::vector<Profile> profiles = library.profiles(arguments.text("--game"));
  std::vector<PlayedMatch> matches = library.matches(arguments.text("--game"));
  if (arguments.has("NAME")) {
    const std::string name = arguments.text("NAME");
    std::set<std::string> known;
    for (const Profile& profile : profiles) {
      known.insert(profile.name);
    }
    std::erase_if(profiles, [&name](const Profile& profile) { return profile.name != name; });
    if (profiles.empty()) {
      throw unknown_name("profile", name, {known.begin(), known.end()});
    }
    std::erase_if(matches, [&name](const PlayedMatch& match) {
      return std::ranges::count(match.seats, name, &PlayedSeat::name) == 0;
    });
    for (const Profile& profile : profiles) {
      print_profile(profile, console);
    }
  } else {
    print_leaderboards(profiles, console);
  }
  if (matches.empty()) {
    console.print(
        fmt::format("{} has no such matches yet. Hosted ones, and those with --names, go "
                    "there when they end.",
                    path.string()));
  } else {
    print_matches(matches, arguments.has("--all") ? matches.size() : usually_listed, console);
  }
  console.document({{"library", path.string()},
                    {"profiles", Json::array(profiles, profile_json)},
                    {"matches", Json::array(matches, [](const PlayedMatch& match) {
                       return Json::object(match_fields(match));
                     })}});
  return Exit::done;
}

Exit add(const Arguments& arguments, Console& console) {
  const std::filesystem::path file = arguments.text("--add");
  const bool has_names = arguments.has("--names") || arguments.has("--practice");
  Match match =
      Match::open(file, has_names ? Access::write : Access::read, host_from(arguments, console));
  const auto last_written = std::filesystem::last_write_time(file);
  const Moment tip = match.history().branch(moment_from(arguments, match).branch).tip_moment();
  if (!has_finished(match.world_at(tip)) || players_of(match.world_at(tip)).empty()) {
    throw usage_error(fmt::format("{} has no players' result to add", match.name(tip)));
  }
  if (has_names) {
    Lineup lineup = lineup_from(arguments, lineup_of(match.history()));
    adapt_bots(arguments, match.shelf().source(rules_version(match.world_at(tip))).name, lineup);
    store_lineup(match, lineup);
  } else if (!has_lineup(match.history())) {
    throw usage_error(fmt::format("'{}' does not say who played it", file.string()),
                      "Name them with --names.");
  }
  const LibraryEntry entry =
      add_to_library(library_from(arguments), match, file, tip.branch, last_written);
  if (!entry.is_new) {
    console.print("The library has that match already. To change it, remove it first.");
  }
  for (const std::string& line : news_of(entry)) {
    console.print(line);
  }
  console.document(match_fields(entry.match) + Json::Fields{{"added", entry.is_new}});
  return Exit::done;
}

Exit library(const Arguments& arguments, Console& console) {
  if (arguments.has("--add")) {
    arguments.refuse({"NAME", "--game", "--all", "--remove"}, "with --add");
    return add(arguments, console);
  }
  arguments.refuse({"--names", "--practice", "--at"}, "without --add");
  const std::optional<std::int64_t> number = arguments.number("--remove", 1);
  if (!number) {
    return list(arguments, console);
  }
  arguments.refuse({"NAME", "--game", "--all"}, "with --remove");
  remove_from_library(library_from(arguments), *number);
  console.print(fmt::format("Removed match {} from the library. Its file stays.", *number));
  console.document({{"removed", *number}});
  return Exit::done;
}

}  // namespace

Command library_command() {
  return {.name = "library",
          .summary = "show the leaderboard, a player's profile and the matches played",
          .forms = {"[NAME] [--game GAME] [--all]",
                    "--add FILE [--names LIST] [--practice] [--at BRANCH]", "--remove MATCH"},
          .details =
              "With a NAME: that player's rating, record, figures and achievements. Hosted\n"
              "matches, and those with --names, are added when they end. 'sql' reads the library.",
          .operands = {{"NAME", Operand::Count::at_most_one}},
          .flags = {{"--game", "GAME", "only the game of this name"},
                    {"--all", "", "list every match, and not the last 20"},
                    {"--add", "FILE", "add a finished match"},
                    names_flag,
                    practice_flag,
                    {"--at", "BRANCH", "the branch to add (default: main)"},
                    {"--remove", "MATCH", "take a match out by its number, and rate the rest anew"},
                    library_flag},
          .runs_cards = true,
          .examples = {"--game elements", "ada", "--add match.db --names ada,level:3"},
          .perform = library};
}

}  // namespace elsewhen::cli
