#include "elsewhen/library.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/figures.h"
#include "elsewhen/platform/process.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "ratings.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

bool is_bots_name(const std::string& name) {
  try {
    return name == adaptive_bot || static_cast<bool>(player_named(name));
  } catch (const Error&) {
    return false;
  }
}

PlayedSeat seat_of(const World& world, const Lineup::Entrant& entrant, const Standing& standing) {
  const EntityId& player = entrant.player;
  const Value& team = world.get(player, keys::team);
  PlayedSeat seat{.player = player.str(),
                  .name = entrant.name,
                  .is_bot = !entrant.bot.empty(),
                  .team = team.is_nil() ? "" : to_label(team),
                  .rank = standing.rank.value_or(0),
                  .score = standing.score.as_real()};
  if (!seat.is_bot && !seat.name.empty() && is_bots_name(seat.name)) {
    seat.name += " (guest)";  // Or anyone could play in a bot's name.
  }
  if (seat.is_bot && is_bots_name(entrant.bot)) {
    seat.fixed_rating = known_rating(entrant.bot);
  }
  if (const Value& figures = world.get(world_entity, figures_key); figures.is(ValueType::map)) {
    for (const auto& [figure, description] : figures.as_map()) {
      const Value& value = world.get(player, figure_key(figure.as_text()));
      seat.figures[to_label(figure)] = value.is_nil() ? 0 : value.as_real();
    }
  }
  return seat;
}

void set_outcomes(PlayedMatch& match) {
  for (PlayedSeat& seat : match.seats) {
    const bool is_shared = std::ranges::any_of(match.seats, [&seat](const PlayedSeat& other) {
      return other.rank == 1 && !are_one_side(seat, other);
    });
    if (seat.rank == 1) {
      seat.outcome = is_shared ? PlayedSeat::Outcome::draw : PlayedSeat::Outcome::win;
    }
  }
}

bool was_played_straight_through(const History& history, BranchId branch) {
  const std::vector<Branch> branches = history.branches();
  if (branch != played_line || std::ranges::any_of(branches, [](const Branch& each) {
        return each.fork && each.made_by != MadeBy::review;
      })) {
    return false;
  }
  for (Turn turn(0); turn <= branches.front().tip.turn; turn = turn.next()) {
    if (std::ranges::count(history.moves(branch, turn), MoveKind::edit, &Move::kind) > 0) {
      return false;
    }
  }
  return true;
}

std::string why_unrated(const History& history, BranchId branch, const Lineup& lineup,
                        const std::vector<PlayedSeat>& seats) {
  if (!lineup.is_rated) {
    return "it was for practice";
  }
  if (!was_played_straight_through(history, branch)) {
    return "it was rewound or edited";
  }
  std::set<std::string> names;
  for (const PlayedSeat& seat : seats) {
    if (!seat.name.empty() && !seat.fixed_rating && !names.insert(seat.name).second) {
      return seat.name + " had several seats";
    }
  }
  const bool has_rivals = std::ranges::any_of(seats, [&seats](const PlayedSeat& seat) {
    return std::ranges::any_of(seats, [&seat](const PlayedSeat& other) {
      return !seat.name.empty() && !other.name.empty() && !are_one_side(seat, other);
    });
  });
  return has_rivals ? "" : "no two named players were rivals in it";
}

LibraryEntry entry_of(Match& match, BranchId branch) {
  const History& history = match.history();
  const Moment tip = history.branch(branch).tip_moment();
  const Lineup lineup = lineup_of(match.history());
  const World& world = match.world_at(tip);
  LibraryEntry entry{{.identity = lineup_id(history) + to_hex(world.hash()),
                      .game = match.shelf().source(rules_version(world)).name,
                      .branch = history.branch(branch).label.name,
                      .result = to_label(world.get(world_entity, keys::result)),
                      .turns = tip.turn.number,
                      .is_hosted = lineup.is_hosted}};
  for (const Standing& standing : standings_of(world)) {
    const auto entrant =
        std::ranges::find(lineup.entrants, standing.player, &Lineup::Entrant::player);
    entry.match.seats.push_back(seat_of(
        world, entrant != lineup.entrants.end() ? *entrant : Lineup::Entrant{standing.player},
        standing));
  }
  set_outcomes(entry.match);
  entry.why_unrated = why_unrated(history, branch, lineup, entry.match.seats);
  entry.match.is_rated = entry.why_unrated.empty();
  return entry;
}

/// None if this program cannot load the rules.
std::optional<std::vector<Goal>> goals_of(Match& match, BranchId branch) {
  const Moment tip = match.history().branch(branch).tip_moment();
  if (!match.shelf().can_play(rules_version(match.world_at(tip)))) {
    return std::nullopt;
  }
  std::vector<Goal> goals;
  for (const Achievement& each : match.rules_at(tip)->achievements()) {
    goals.push_back(
        {each.name.str(), each.description, each.figure.str(), each.at_least, each.in_one_match});
  }
  return goals;
}

/// Returns the game's matches.
std::vector<PlayedMatch> rate_anew(LibraryFile& library, const std::string& game) {
  const std::vector<PlayedMatch> before = library.matches(game);
  std::vector<PlayedMatch> matches = before;
  rate(matches);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (matches[index].seats != before[index].seats) {
      library.set_ratings(matches[index]);
    }
  }
  return matches;
}

std::vector<LibraryEntry::Earned> earned_in(const LibraryFile& library, const std::string& game) {
  std::vector<LibraryEntry::Earned> earned;
  for (const Profile& profile : library.profiles(game)) {
    for (const Profile::Attainment& attainment : profile.achievements) {
      if (!attainment.earned_at.empty() && !profile.is_bot) {
        earned.push_back({profile.name, attainment.goal});
      }
    }
  }
  return earned;
}

}  // namespace

fs::path usual_library() {
  const fs::path chosen = platform::variable("ELSEWHEN_LIBRARY");
  return chosen.empty() ? platform::data_folder() / "elsewhen" / "library.db" : chosen;
}

std::string usual_name() {
  const std::string chosen = platform::variable("ELSEWHEN_NAME");
  return chosen.empty() ? platform::login_name() : chosen;
}

fs::path new_library_match(const fs::path& library, const std::string& game) {
  constexpr std::size_t longest = 40;
  std::string stem = game.substr(0, longest);
  std::ranges::replace_if(
      stem, [](char sign) { return (sign < 'a' || sign > 'z') && (sign < '0' || sign > '9'); },
      '-');
  const fs::path folder = fs::absolute(library).parent_path() / "matches";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  // Several guests on one machine download at the same instant.
  std::random_device chance;
  return folder / fmt::format("{}-{:%Y%m%d-%H%M%S}-{:04x}.db", stem,
                              fmt::gmtime(std::time(nullptr)), chance() % 0x10000U);
}

bool is_in_place(const PlayedMatch& match) {
  try {
    const std::string id = lineup_id(*open_match_file(match.file, Access::read));
    return !id.empty() && match.identity.starts_with(id);
  } catch (const Error&) {
    return false;
  }
}

bool is_for_the_library(Match& match, BranchId branch) {
  const History& history = match.history();
  return has_lineup(history) && last_shared_time(history, branch, played_line) &&
         has_finished(match.world_at(history.branch(branch).tip_moment()));
}

LibraryEntry add_to_library(const fs::path& library, Match& match, const fs::path& file,
                            BranchId branch, std::optional<fs::file_time_type> time) {
  if (!is_for_the_library(match, branch)) {
    throw Error(ErrorKind::bad_request,
                "a library takes only a finished line of a file's first match, with its lineup",
                {.where = file.string()});
  }
  LibraryEntry entry = entry_of(match, branch);
  const std::optional<std::vector<Goal>> goals = goals_of(match, branch);
  const std::string game = entry.match.game;
  LibraryFile shelf(library, Access::write);
  const std::vector<PlayedMatch> known = shelf.matches(game);
  if (const auto found = std::ranges::find(known, entry.match.identity, &PlayedMatch::identity);
      found != known.end()) {
    entry.match = *found;
    if (!is_in_place(*found)) {
      entry.match.file = fs::absolute(file).lexically_normal();
      shelf.set_file(found->number, entry.match.file);
      shelf.commit();
    }
    return entry;
  }

  const auto played =
      std::chrono::file_clock::to_sys(time.value_or(std::chrono::file_clock::now()));
  entry.match.played_at =
      fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(played)));
  entry.match.file = fs::absolute(file).lexically_normal();
  const std::vector<LibraryEntry::Earned> before = earned_in(shelf, game);
  const std::int64_t number = shelf.add(entry.match);
  if (goals) {
    shelf.set_goals(game, *goals);
  }
  const std::vector<PlayedMatch> rated = rate_anew(shelf, game);
  entry.match = *std::ranges::find(rated, number, &PlayedMatch::number);
  entry.is_new = true;
  entry.earned = earned_in(shelf, game);
  std::erase_if(entry.earned, [&before](const LibraryEntry::Earned& each) {
    return std::ranges::any_of(before, [&each](const LibraryEntry::Earned& old) {
      return old.name == each.name && old.goal.name == each.goal.name;
    });
  });
  shelf.commit();
  return entry;
}

void remove_from_library(const fs::path& library, std::int64_t number) {
  LibraryFile shelf(library, Access::write);
  const std::vector<PlayedMatch> matches = shelf.matches();
  const auto found = std::ranges::find(matches, number, &PlayedMatch::number);
  if (found == matches.end()) {
    throw Error(ErrorKind::bad_request, fmt::format("there is no match {}", number),
                {.where = library.string()});
  }
  shelf.remove(number);
  rate_anew(shelf, found->game);
  shelf.commit();
}

std::string adapted_bot(const fs::path& library, const std::string& game, const Lineup& lineup) {
  const std::vector<Profile> profiles = LibraryFile(library, Access::read).profiles(game);
  double sum = 0;
  double people = 0;
  for (const Lineup::Entrant& entrant : lineup.entrants) {
    if (entrant.bot.empty() && !entrant.name.empty()) {
      const auto profile = std::ranges::find(profiles, entrant.name, &Profile::name);
      sum += profile != profiles.end() ? profile->rating.value_or(first_rating) : first_rating;
      ++people;
    }
  }
  const double mean = people > 0 ? sum / people : first_rating;
  return fmt::format("rating:{}", std::clamp<long>(std::lround(mean), 0, levels().back().rating));
}

Lineup::Entrant entrant_named(const EntityId& player, const std::string& name) {
  if (name.empty()) {
    return {player};
  }
  if (is_script(name)) {
    return {player, profile_name(fs::path(name).filename().string()), name};
  }
  const std::string clean = profile_name(name);
  return {player, clean, is_bots_name(clean) ? clean : ""};
}

}  // namespace elsewhen
