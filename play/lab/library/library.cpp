#include "elsewhen/library.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <random>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/platform/process.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "library_entry.h"
#include "ratings.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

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

/// Those of `after` that are not among `before`.
std::vector<LibraryEntry::Earned> newly_earned(const std::vector<LibraryEntry::Earned>& before,
                                               std::vector<LibraryEntry::Earned> after) {
  std::erase_if(after, [&before](const LibraryEntry::Earned& each) {
    return std::ranges::any_of(before, [&each](const LibraryEntry::Earned& old) {
      return old.name == each.name && old.goal.name == each.goal.name;
    });
  });
  return after;
}

/// As PlayedMatch::played_at has it.
std::string time_text(fs::file_time_type time) {
  const auto instant = std::chrono::file_clock::to_sys(time);
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(instant)));
}

/// The library's own record of the match, which learns the match's file if the one that it knew has
/// gone. None if the match is new to it.
std::optional<PlayedMatch> recognise(LibraryFile& library, const PlayedMatch& match) {
  std::vector<PlayedMatch> known = library.matches(match.game);
  const auto found = std::ranges::find(known, match.identity, &PlayedMatch::identity);
  if (found == known.end()) {
    return std::nullopt;
  }
  if (!is_in_place(*found)) {
    found->file = match.file;
    library.set_file(found->number, found->file);
    library.commit();
  }
  return *found;
}

}  // namespace

fs::path usual_library() {
  const fs::path chosen = platform::environment_variable("ELSEWHEN_LIBRARY");
  return chosen.empty() ? platform::data_folder() / "elsewhen" / "library.db" : chosen;
}

std::string usual_name() {
  const std::string chosen = platform::environment_variable("ELSEWHEN_NAME");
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
  entry.match.file = fs::absolute(file).lexically_normal();
  const std::optional<std::vector<Goal>> goals = goals_of(match, branch);
  LibraryFile library_file(library, Access::write);
  if (const std::optional<PlayedMatch> known = recognise(library_file, entry.match)) {
    entry.match = *known;
    return entry;
  }

  entry.match.played_at = time_text(time.value_or(std::chrono::file_clock::now()));
  const std::string game = entry.match.game;
  const std::vector<LibraryEntry::Earned> before = earned_in(library_file, game);
  const std::int64_t number = library_file.add(entry.match);
  if (goals) {
    library_file.set_goals(game, *goals);
  }
  const std::vector<PlayedMatch> rated = rate_anew(library_file, game);
  entry.match = *std::ranges::find(rated, number, &PlayedMatch::number);
  entry.is_new = true;
  entry.earned = newly_earned(before, earned_in(library_file, game));
  library_file.commit();
  return entry;
}

void remove_from_library(const fs::path& library, std::int64_t number) {
  LibraryFile library_file(library, Access::write);
  const std::vector<PlayedMatch> matches = library_file.matches();
  const auto found = std::ranges::find(matches, number, &PlayedMatch::number);
  if (found == matches.end()) {
    throw Error(ErrorKind::bad_request, fmt::format("there is no match {}", number),
                {.where = library.string()});
  }
  library_file.remove(number);
  rate_anew(library_file, found->game);
  library_file.commit();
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

}  // namespace elsewhen
