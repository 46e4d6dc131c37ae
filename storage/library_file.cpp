#include "elsewhen/library_file.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "opening/file_refusals.h"
#include "opening/open_file.h"
#include "sqlite/file_paths.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;
using storage::Database;
using storage::OpenFile;
using storage::Query;

constexpr std::array<std::string_view, 3> outcome_names{"win", "draw", "loss"};

/// Waits for another writer, as a host and its guests may share a library and all finish at once.
std::unique_ptr<OpenFile> open_to_write(const fs::path& path) {
  using namespace std::chrono_literals;
  std::error_code ignored;
  fs::create_directories(fs::absolute(path, ignored).parent_path(), ignored);
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  bool was_unlocked = false;
  while (true) {
    try {
      return fs::exists(path, ignored)
                 ? std::make_unique<OpenFile>(path, Access::write, storage::library_files())
                 : std::make_unique<OpenFile>(path, OpenFile::New{}, storage::library_files());
    } catch (const Error&) {
      // The other may just have let go. Two failures in a row without a lock have another cause.
      const bool is_unlocked = !fs::exists(storage::beside(path, "-lock"), ignored);
      if ((was_unlocked && is_unlocked) || std::chrono::steady_clock::now() > deadline) {
        throw;
      }
      was_unlocked = is_unlocked;
    }
    std::this_thread::sleep_for(20ms);
  }
}

/// Only a reader can be without a file.
OpenFile& for_writing(const std::unique_ptr<OpenFile>& file) {
  if (!file) {
    throw Error(ErrorKind::bad_request, "the library is open for reading only");
  }
  return *file;
}

std::optional<std::string> text_or_null(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

/// SQLite may give a whole real as an integer, where a view has sorted or summed it.
std::optional<double> number_or_none(const Query& row, int column) {
  return row.is_integer(column) ? static_cast<double>(row.integer(column))
                                : row.real_or_none(column);
}

std::vector<PlayedSeat> seats_of(Database& database, std::int64_t match) {
  std::vector<PlayedSeat> seats;
  Query row = database.query(
      "SELECT player, name, bot, team, rank, score, outcome, fixed_rating, rating_before, "
      "rating_after FROM seat_rows WHERE match = ? ORDER BY seat",
      match);
  while (row.next()) {
    const auto* const outcome = std::ranges::find(outcome_names, row.view(6));
    if (outcome == outcome_names.end()) {
      throw storage::BadRow("a seat's outcome is no win, draw or loss");
    }
    seats.push_back({.player = row.text(0),
                     .name = row.text_or_empty(1),
                     .is_bot = row.flag(2),
                     .team = row.text_or_empty(3),
                     .rank = row.integer(4),
                     .score = row.real(5),
                     .outcome = static_cast<PlayedSeat::Outcome>(outcome - outcome_names.begin()),
                     .fixed_rating = number_or_none(row, 7),
                     .rating_before = number_or_none(row, 8),
                     .rating_after = number_or_none(row, 9)});
  }
  return seats;
}

void add_sums_and_achievements(Database& database, const std::string& game,
                               std::vector<Profile>& profiles) {
  std::map<std::pair<std::string, std::string>, Profile*> by_name;
  for (Profile& profile : profiles) {
    by_name[{profile.game, profile.name}] = &profile;
  }
  for (Query row = database.query("SELECT * FROM figures WHERE ?1 IN (game, '')", game);
       row.next();) {
    by_name.at({row.text(0), row.text(1)})
        ->figures.push_back({row.text(2), row.real(3), row.real(4)});
  }
  for (Query row = database.query("SELECT * FROM achievements WHERE ?1 IN (game, '')", game);
       row.next();) {
    const Goal goal{row.text(2), row.text(3), row.text(4), row.real(5), row.flag(6)};
    by_name.at({row.text(0), row.text(1)})
        ->achievements.push_back({goal, number_or_none(row, 7).value_or(0), row.text_or_empty(8)});
  }
}

}  // namespace

std::string_view outcome_name(PlayedSeat::Outcome outcome) {
  return outcome_names.at(static_cast<std::size_t>(outcome));
}

LibraryFile::LibraryFile(const fs::path& path, Access access) {
  if (access == Access::write) {
    file_ = open_to_write(path);
  } else if (std::error_code missing; fs::exists(path, missing)) {
    file_ = std::make_unique<OpenFile>(path, access, storage::library_files());
  } else {
    return;
  }
  reading(*file_,
          [](Database& database) { require_own_views(database, storage::library_files()); });
}

LibraryFile::~LibraryFile() = default;

std::vector<PlayedMatch> LibraryFile::matches(const std::string& game) const {
  if (!file_) {
    return {};
  }
  return reading(*file_, [&game](Database& database) {
    std::vector<PlayedMatch> matches;
    Query row = database.query(
        "SELECT * FROM match_rows WHERE ?1 IN (game, '') ORDER BY played_at, id", game);
    while (row.next()) {
      matches.push_back({.number = row.integer(0),
                         .identity = row.text(1),
                         .game = row.text(2),
                         .file = row.text(3),
                         .branch = row.text(4),
                         .played_at = row.text(5),
                         .result = row.text(6),
                         .turns = row.integer(7),
                         .is_rated = row.flag(8),
                         .is_hosted = row.flag(9),
                         .seats = seats_of(database, row.integer(0))});
    }
    return matches;
  });
}

std::vector<Profile> LibraryFile::profiles(const std::string& game) const {
  if (!file_) {
    return {};
  }
  return reading(*file_, [&game](Database& database) {
    std::vector<Profile> profiles;
    Query row = database.query(
        "SELECT p.*, l.place FROM profiles p LEFT JOIN leaderboard l USING (game, name) "
        "WHERE ?1 IN (p.game, '') ORDER BY p.game, l.place NULLS LAST, p.name",
        game);
    while (row.next()) {
      profiles.push_back({.game = row.text(0),
                          .name = row.text(1),
                          .is_bot = row.flag(2),
                          .rating = number_or_none(row, 3),
                          .place = row.integer_or_none(10),
                          .matches = row.integer(4),
                          .wins = row.integer(5),
                          .draws = row.integer(6),
                          .losses = row.integer(7)});
    }
    add_sums_and_achievements(database, game, profiles);
    return profiles;
  });
}

std::int64_t LibraryFile::add(const PlayedMatch& match) {
  std::int64_t number = 0;
  writing(for_writing(file_), [&](Database& database) {
    number = database.insert("INSERT INTO match_rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             match.identity, match.game, match.file.string(), match.branch,
                             match.played_at, match.result, match.turns, match.is_rated,
                             match.is_hosted);
    std::int64_t place = 0;
    for (const PlayedSeat& seat : match.seats) {
      database.run("INSERT INTO seat_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                   number, ++place, seat.player, text_or_null(seat.name), seat.is_bot,
                   text_or_null(seat.team), seat.rank, seat.score, outcome_name(seat.outcome),
                   seat.fixed_rating);
      for (const auto& [figure, value] : seat.figures) {
        database.run("INSERT INTO figure_rows VALUES (?, ?, ?, ?)", number, place, figure, value);
      }
    }
  });
  return number;
}

void LibraryFile::remove(std::int64_t number) {
  writing(for_writing(file_), [number](Database& database) {
    database.run("DELETE FROM figure_rows WHERE match = ?", number);
    database.run("DELETE FROM seat_rows WHERE match = ?", number);
    database.run("DELETE FROM match_rows WHERE id = ?", number);
  });
}

void LibraryFile::set_file(std::int64_t number, const fs::path& file) {
  writing(for_writing(file_), [&](Database& database) {
    database.run("UPDATE match_rows SET file = ? WHERE id = ?", file.string(), number);
  });
}

void LibraryFile::set_ratings(const PlayedMatch& match) {
  writing(for_writing(file_), [&match](Database& database) {
    std::int64_t place = 0;
    for (const PlayedSeat& seat : match.seats) {
      database.run(
          "UPDATE seat_rows SET rating_before = ?, rating_after = ? WHERE match = ? AND seat = ?",
          seat.rating_before, seat.rating_after, match.number, ++place);
    }
  });
}

void LibraryFile::set_goals(const std::string& game, const std::vector<Goal>& goals) {
  writing(for_writing(file_), [&](Database& database) {
    database.run("DELETE FROM goal_rows WHERE game = ?", game);
    std::int64_t number = 0;
    for (const Goal& goal : goals) {
      database.run("INSERT INTO goal_rows VALUES (?, ?, ?, ?, ?, ?, ?)", game, ++number, goal.name,
                   goal.description, goal.figure, goal.at_least, goal.in_one_match);
    }
  });
}

void LibraryFile::commit() {
  writing(for_writing(file_), [this](Database& /*database*/) { file_->commit(); });
}

}  // namespace elsewhen
