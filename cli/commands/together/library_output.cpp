#include "library_output.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <fmt/core.h>

#include "elsewhen/library.h"

#include "display/wording.h"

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

std::string rating_words(const Profile& profile) {
  return profile.rating ? std::to_string(std::lround(*profile.rating)) : "unrated";
}

}  // namespace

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
                       {"place", Json::or_null(profile.place)},
                       {"rating", real_or_null(profile.rating)},
                       {"matches", profile.matches},
                       {"wins", profile.wins},
                       {"draws", profile.draws},
                       {"losses", profile.losses},
                       {"figures", Json::object(figures)},
                       {"achievements", Json::array(profile.achievements, attainment_json)}});
}

void print_leaderboards(const std::vector<Profile>& profiles, Console& console) {
  std::map<std::string, std::vector<Row>> boards;
  for (const Profile& profile : profiles) {
    boards[profile.game].push_back(
        {profile.place ? std::to_string(*profile.place) : "",
         Line(profile.name, profile.is_bot ? styles::faint : styles::name), rating_words(profile),
         std::to_string(profile.matches), std::to_string(profile.wins),
         std::to_string(profile.draws), std::to_string(profile.losses)});
  }
  for (auto& [game, rows] : boards) {
    rows.insert(rows.begin(),
                heading_row({"place", "name", "rating", "matches", "won", "drawn", "lost"}));
    console.print(Line(game, styles::strong));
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
  std::vector<Row> rows{heading_row({"figure", "total", "best"})};
  for (const auto& [figure, total, best] : profile.figures) {
    rows.push_back({figure, fmt::format("{}", total), fmt::format("{}", best)});
  }
  console.print_table(profile.figures.empty() ? std::vector<Row>{} : rows, 2);
  rows = {heading_row({"achievement", "earned", ""})};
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
      heading_row({"match", "played (UTC)", "game", "players", "result", "", "file"})};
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

}  // namespace elsewhen::cli
