#include "bare_loop.h"

#include <array>
#include <cstdint>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <sqlite3.h>

namespace elsewhen::bench {
namespace {

constexpr int walkers = 1000;
constexpr int side = 32;
constexpr int rows_a_statement = 100;
constexpr int turns_a_commit = 100;

void check(sqlite3* database, int status) {
  if (status != SQLITE_OK && status != SQLITE_DONE) {
    throw std::runtime_error(sqlite3_errmsg(database));
  }
}

/// Binds rows to one long INSERT, and runs it whenever it is full.
class Inserter {
public:
  Inserter(sqlite3* database, const std::string& table, int columns)
      : database_(database), capacity_(columns * rows_a_statement) {
    std::string row = "(?";
    for (int column = 1; column < columns; ++column) {
      row += ",?";
    }
    std::string sql = "INSERT INTO " + table + " VALUES " + row + ")";
    for (int count = 1; count < rows_a_statement; ++count) {
      sql += "," + row + ")";
    }
    sqlite3_stmt* statement = nullptr;
    check(database, sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr));
    statement_.reset(statement);
  }

  void add(std::initializer_list<std::int64_t> row) {
    for (const std::int64_t value : row) {
      sqlite3_bind_int64(statement_.get(), ++bound_, value);
    }
    if (bound_ == capacity_) {
      check(database_, sqlite3_step(statement_.get()));
      sqlite3_reset(statement_.get());
      bound_ = 0;
    }
  }

private:
  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
  int capacity_;
  int bound_ = 0;
};

std::int64_t neighbour_of(std::int64_t place, std::minstd_rand& random) {
  constexpr std::array<std::array<int, 2>, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  while (true) {
    const auto [right, down] = steps.at(random() % steps.size());
    const std::int64_t x = place % side + right;
    const std::int64_t y = place / side + down;
    if (x >= 0 && x < side && y >= 0 && y < side) {
      return y * side + x;
    }
  }
}

struct SlotChange {
  std::int64_t slot;
  std::int64_t old_value;
  std::int64_t new_value;
};

/// `act(turn, subject)` gives the two changes of an effect.
template <typename Act>
void write_turns(const std::filesystem::path& file, int turns, const Act& act) {
  sqlite3* database = nullptr;
  const int opened = sqlite3_open(file.c_str(), &database);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> closer(database, sqlite3_close);
  check(database, opened);
  const auto run = [database](const char* sql) {
    check(database, sqlite3_exec(database, sql, nullptr, nullptr, nullptr));
  };
  run("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
      "CREATE TABLE changes (branch, turn, tick, effect, slot, old, new,"
      "                      PRIMARY KEY (branch, turn, tick)) WITHOUT ROWID;"
      "CREATE TABLE effects (id INTEGER PRIMARY KEY, move, parent, card, subject); BEGIN");

  Inserter changes(database, "changes", 7);
  Inserter effects(database, "effects", 5);
  std::int64_t effect = 0;
  for (int turn = 1; turn <= turns; ++turn) {
    std::int64_t tick = 0;
    for (std::int64_t subject = 0; subject < walkers; ++subject) {
      effects.add({++effect, turn, 0, 1, subject});
      for (const auto& [slot, old_value, new_value] : act(turn, subject)) {
        changes.add({1, turn, ++tick, effect, slot, old_value, new_value});
      }
    }
    if (turn % turns_a_commit == 0) {
      run("COMMIT; BEGIN");
    }
  }
  run("CREATE INDEX changes_by_slot ON changes (slot); COMMIT");
}

}  // namespace

void write_bare_loop(const std::filesystem::path& file, int turns) {
  std::minstd_rand random(1);
  std::vector<std::int64_t> places(walkers);
  for (std::int64_t& place : places) {
    place = static_cast<std::int64_t>(random() % (std::uint64_t{side} * side));
  }
  write_turns(file, turns, [&](int turn, std::int64_t walker) {
    std::int64_t& place = places[static_cast<std::size_t>(walker)];
    const std::int64_t last = std::exchange(place, neighbour_of(place, random));
    return std::array<SlotChange, 2>{{{2 * walker, last, place}, {2 * walker + 1, turn - 1, turn}}};
  });
}

void write_scattered_bare_loop(const std::filesystem::path& file, int turns, int counters) {
  std::minstd_rand random(1);
  std::vector<std::int64_t> counts(static_cast<std::size_t>(counters));
  const auto count_one = [&] {
    const std::size_t slot = random() % counts.size();
    const std::int64_t count = ++counts[slot];
    return SlotChange{static_cast<std::int64_t>(slot), count - 1, count};
  };
  write_turns(file, turns, [&](int /*turn*/, std::int64_t /*subject*/) {
    return std::array{count_one(), count_one()};
  });
}

}  // namespace elsewhen::bench
