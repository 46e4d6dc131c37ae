#include "elsewhen/library_file.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "file_header.h"
#include "file_refusals.h"
#include "open_file.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;
using storage::Database;
using storage::OpenFile;
using storage::Query;

constexpr std::array<std::string_view, 3> outcome_names{"win", "draw", "loss"};

std::unique_ptr<OpenFile> open_to_write(const fs::path& path) {
  using namespace std::chrono_literals;
  std::error_code ignored;
  fs::create_directories(fs::absolute(path, ignored).parent_path(), ignored);
  const auto end = std::chrono::steady_clock::now() + 10s;
  // A host and its guests may share a library, and they all finish at once.
  for (bool was_free = false;; std::this_thread::sleep_for(20ms)) {
    try {
      return fs::exists(path, ignored)
                 ? std::make_unique<OpenFile>(path, Access::write, storage::library_files)
                 : std::make_unique<OpenFile>(path, OpenFile::New{}, storage::library_files);
    } catch (const Error&) {
      const bool is_free = !fs::exists(storage::beside(path, "-lock"), ignored);
      if ((std::exchange(was_free, is_free) && is_free) || std::chrono::steady_clock::now() > end) {
        throw;
      }
    }
  }
}

std::optional<std::string> text_or_null(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::string text_at(const Query& row, int column) {
  return row.is_null(column) ? "" : row.text(column);
}

std::optional<double> real_at(const Query& row, int column) {
  if (row.is_null(column)) {
    return std::nullopt;
  }
  return row.is_integer(column) ? static_cast<double>(row.integer(column)) : row.real(column);
}

/// Runs a statement whose last parameters are reals.
void run_with(Query query, std::initializer_list<std::optional<double>> reals) {
  for (const std::optional<double>& real : reals) {
    real ? query.add_real(*real) : query.add(std::nullopt);
  }
  query.next();
}

std::int64_t stored(bool flag) {
  return flag ? 1 : 0;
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
    seats.push_back({row.text(0), text_at(row, 1), row.flag(2), text_at(row, 3), row.integer(4),
                     row.real(5), static_cast<PlayedSeat::Outcome>(outcome - outcome_names.begin()),
                     real_at(row, 7), real_at(row, 8), real_at(row, 9)});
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
        ->achievements.push_back({goal, real_at(row, 7).value_or(0), text_at(row, 8)});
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
    file_ = std::make_unique<OpenFile>(path, access, storage::library_files);
  } else {
    return;
  }
  reading(*file_, [](Database& database) { require_own_views(database, storage::library_files); });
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
      matches.push_back({row.integer(0), row.text(1), row.text(2), row.text(3), row.text(4),
                         row.text(5), row.text(6), row.integer(7), row.flag(8), row.flag(9),
                         seats_of(database, row.integer(0))});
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
      profiles.push_back({row.text(0), row.text(1), row.flag(2), real_at(row, 3),
                          row.is_null(10) ? std::nullopt : std::optional(row.integer(10)),
                          row.integer(4), row.integer(5), row.integer(6), row.integer(7)});
    }
    add_sums_and_achievements(database, game, profiles);
    return profiles;
  });
}

std::int64_t LibraryFile::add(const PlayedMatch& match) {
  std::int64_t number = 0;
  writing(*file_, [&](Database& database) {
    number = database.insert("INSERT INTO match_rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             match.identity, match.game, match.file.string(), match.branch,
                             match.played_at, match.result, match.turns, stored(match.is_rated),
                             stored(match.is_hosted));
    std::int64_t place = 0;
    for (const PlayedSeat& seat : match.seats) {
      run_with(
          database.query("INSERT INTO seat_rows (match, seat, player, name, bot, team, rank, "
                         "outcome, score, fixed_rating) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         number, ++place, seat.player, text_or_null(seat.name), stored(seat.is_bot),
                         text_or_null(seat.team), seat.rank, outcome_name(seat.outcome)),
          {seat.score, seat.fixed_rating});
      for (const auto& [figure, value] : seat.figures) {
        run_with(
            database.query("INSERT INTO figure_rows VALUES (?, ?, ?, ?)", number, place, figure),
            {value});
      }
    }
  });
  return number;
}

void LibraryFile::remove(std::int64_t number) {
  writing(*file_, [number](Database& database) {
    database.run("DELETE FROM figure_rows WHERE match = ?", number);
    database.run("DELETE FROM seat_rows WHERE match = ?", number);
    database.run("DELETE FROM match_rows WHERE id = ?", number);
  });
}

void LibraryFile::set_file(std::int64_t number, const fs::path& file) {
  writing(*file_, [&](Database& database) {
    database.run("UPDATE match_rows SET file = ? WHERE id = ?", file.string(), number);
  });
}

void LibraryFile::set_ratings(const PlayedMatch& match) {
  writing(*file_, [&match](Database& database) {
    std::int64_t place = 0;
    for (const PlayedSeat& seat : match.seats) {
      run_with(database.query("UPDATE seat_rows SET rating_before = ?3, rating_after = ?4 "
                              "WHERE match = ?1 AND seat = ?2",
                              match.number, ++place),
               {seat.rating_before, seat.rating_after});
    }
  });
}

void LibraryFile::set_goals(const std::string& game, const std::vector<Goal>& goals) {
  writing(*file_, [&](Database& database) {
    database.run("DELETE FROM goal_rows WHERE game = ?", game);
    std::int64_t number = 0;
    for (const Goal& goal : goals) {
      run_with(database.query("INSERT INTO goal_rows VALUES (?1, ?2, ?3, ?4, ?5, ?7, ?6)", game,
                              ++number, goal.name, goal.description, goal.figure,
                              stored(goal.in_one_match)),
               {goal.at_least});
    }
  });
}

void LibraryFile::commit() {
  writing(*file_, [this](Database& /*database*/) { file_->commit(); });
}

}  // namespace elsewhen
