#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "elsewhen/library.h"
#include "elsewhen/standings.h"

#include "flags.h"
#include "lineup_flags.h"
#include "wording.h"

namespace elsewhen::cli {
namespace {

Json real_or_null(const std::optional<double>& number) {
  return number ? Json::real(*number) : Json();
}

Json seat_json(const PlayedSeat& seat) {
  return Json::object({{"player", seat.player},
                       {"name", Json::text_or_null(seat.name)},
                       {"bot", seat.is_bot},
                       {"team", Json::text_or_null(seat.team)},
                       {"rank", seat.rank},
                       {"score", Json::real(seat.score)},
                       {"outcome", outcome_name(seat.outcome)},
                       {"rating_before", real_or_null(seat.rating_before)},
                       {"rating_after", real_or_null(seat.rating_after)}});
}

Json::Fields match_fields(const PlayedMatch& match) {
  return {{"match", match.number},        {"game", match.game},
          {"played_at", match.played_at}, {"result", match.result},
          {"turns", match.turns},         {"rated", match.is_rated},
          {"hosted", match.is_hosted},    {"file", match.file.string()},
          {"branch", match.branch},       {"seats", Json::array(match.seats, seat_json)}};
}

Json profile_json(const Profile& profile) {
  Json::Fields figures;
  for (const auto& [figure, total, best] : profile.figures) {
    figures.emplace_back(figure,
                         Json::object({{"total", Json::real(total)}, {"best", Json::real(best)}}));
  }
  const auto attainment_json = [](const Profile::Attainment& each) {
    return Json::object({{"name", each.goal.name},
                         {"description", each.goal.description},
                         {"progress", Json::real(each.progress)},
                         {"at_least", Json::real(each.goal.at_least)},
                         {"earned_at", Json::text_or_null(each.earned_at)}});
  };
  return Json::object({{"game", profile.game},
                       {"name", profile.name},
                       {"bot", profile.is_bot},
                       {"place", profile.place ? Json(*profile.place) : Json()},
                       {"rating", real_or_null(profile.rating)},
                       {"matches", profile.matches},
                       {"wins", profile.wins},
                       {"draws", profile.draws},
                       {"losses", profile.losses},
                       {"figures", Json::object(figures)},
                       {"achievements", Json::array(profile.achievements, attainment_json)}});
}

Row heading(std::initializer_list<const char*> titles) {
  Row row;
  for (const char* title : titles) {
    row.emplace_back(title, styles::faint);
  }
  return row;
}

std::string rating_words(const Profile& profile) {
  return profile.rating ? std::to_string(std::lround(*profile.rating)) : "unrated";
}

void print_leaderboards(const std::vector<Profile>& profiles, Console& console) {
  for (auto first = profiles.begin(); first != profiles.end();) {
    console.print(Line(first->game, styles::strong));
    std::vector<Row> rows{heading({"place", "name", "rating", "matches", "won", "drawn", "lost"})};
    for (const std::string game = first->game; first != profiles.end() && first->game == game;
         ++first) {
      rows.push_back({first->place ? std::to_string(*first->place) : "",
                      Line(first->name, first->is_bot ? styles::faint : styles::name),
                      rating_words(*first), std::to_string(first->matches),
                      std::to_string(first->wins), std::to_string(first->draws),
                      std::to_string(first->losses)});
    }
    console.print_table(rows, 2);
    console.print();
  }
}

void print_profile(const Profile& profile, Console& console) {
  console.print(Line(fmt::format("{} in {}", profile.name, profile.game), styles::strong));
  console.print(fmt::format("  {}{}; {}: {} won, {} drawn, {} lost", rating_words(profile),
                            profile.place ? fmt::format(", in place {}", *profile.place) : "",
                            count_of(profile.matches, "match"), profile.wins, profile.draws,
                            profile.losses));
  std::vector<Row> rows{heading({"figure", "total", "best"})};
  for (const auto& [figure, total, best] : profile.figures) {
    rows.push_back({figure, fmt::format("{}", total), fmt::format("{}", best)});
  }
  console.print_table(profile.figures.empty() ? std::vector<Row>{} : rows, 2);
  rows = {heading({"achievement", "earned", ""})};
  for (const auto& [goal, progress, earned_at] : profile.achievements) {
    rows.push_back({goal.name,
                    earned_at.empty()
                        ? Line(fmt::format("{} of {}", progress, goal.at_least))
                        : Line(earned_at.substr(0, earned_at.find('T')), styles::good),
                    goal.description});
  }
  console.print_table(profile.achievements.empty() ? std::vector<Row>{} : rows, 2);
  console.print();
}

void print_matches(const std::vector<PlayedMatch>& matches, std::size_t most, Console& console) {
  std::vector<Row> rows{
      heading({"match", "played (UTC)", "game", "players", "result", "", "file"})};
  for (const PlayedMatch& match : matches | std::views::reverse | std::views::take(most)) {
    std::string time = match.played_at.substr(0, match.played_at.rfind(':'));
    std::ranges::replace(time, 'T', ' ');
    rows.push_back({std::to_string(match.number), time, match.game, players_words(match),
                    result_words(match), match.is_rated ? "rated" : "practice",
                    Line(match.file.string(), styles::faint)});
  }
  console.print_table(rows);
  if (matches.size() > most) {
    console.print(fmt::format("… and {} more, which --all lists.", matches.size() - most));
  }
}

Exit list(const Arguments& arguments, Console& console) {
  constexpr std::size_t usually_listed = 20;
  const std::filesystem::path path = library_from(arguments);
  const LibraryFile library(path, Access::read);
  std::vector<Profile> profiles = library.profiles(arguments.text("--game"));
  std::vector<PlayedMatch> matches = library.matches(arguments.text("--game"));
  if (arguments.has("NAME")) {
    const std::string name = arguments.text("NAME");
    std::set<std::string> known;
    std::erase_if(profiles,
                  [&](const Profile& each) { return *known.insert(each.name).first != name; });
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
