#include "index_audit.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "tables/index_facts.h"
#include "tables/life_index.h"
#include "tables/window_index.h"

namespace elsewhen::storage {
namespace {

/// Takes a fact with its branch and time.
using FactReader = std::function<void(BranchId, Time, Hash)>;
using Facts = void (*)(Database&, const FactReader&);

/// Gives the facts of the records, and those of the index negated.
void read_both(Database& database, Facts recorded, Facts indexed, const FactReader& read) {
  recorded(database, read);
  indexed(database,
          [&](BranchId branch, Time time, Hash fact) { read(branch, time, Hash{0} - fact); });
}

/// The first branch whose facts do not cancel out, and the first turn of it where they do not.
std::optional<Moment> first_mismatch(Database& database, Facts recorded, Facts indexed) {
  std::map<BranchId, Hash> by_branch;
  auto recent = by_branch.end();
  read_both(database, recorded, indexed, [&](BranchId branch, Time /*time*/, Hash hash) {
    if (recent == by_branch.end() || recent->first != branch) {
      recent = by_branch.try_emplace(branch).first;
    }
    recent->second += hash;
  });
  std::erase_if(by_branch, [](const auto& sum) { return sum.second == 0; });
  if (by_branch.empty()) {
    return std::nullopt;
  }
  const BranchId suspect = by_branch.begin()->first;
  std::map<Time, Hash> by_time;
  read_both(database, recorded, indexed, [&](BranchId branch, Time time, Hash hash) {
    if (branch == suspect) {
      Hash& sum = by_time[time];
      sum += hash;
      if (sum == 0) {
        by_time.erase(time);
      }
    }
  });
  const Time time = by_time.empty() ? Time{} : by_time.begin()->first;
  return Moment{.branch = suspect, .turn = time.turn, .tick = time.tick};
}

void recorded_windows(Database& database, const FactReader& read) {
  std::optional<std::tuple<BranchId, Turn, SlotId>> last;
  const auto read_change = [&](const Row& row) {
    const std::tuple key{BranchId(row.integer(0)), Turn(row.integer(1)), SlotId(row.integer(2))};
    if (std::exchange(last, key) != key) {
      const auto [branch, turn, slot] = key;
      read(branch, {.turn = turn}, window_fact(branch, slot, turn));
    }
  };
  database.scan(database.query("SELECT visit(branch, turn, slot) FROM change_rows"), read_change);
}

void indexed_windows(Database& database, const FactReader& read) {
  const auto read_window = [&](const Row& row) {
    const BranchId branch(row.integer(0));
    const SlotId slot(row.integer(1));
    const Window window = Window::in(row, 2);
    for (std::uint64_t mask = window.mask; mask != 0; mask &= mask - 1) {
      const Turn turn(window.first.number + std::countr_zero(mask));
      read(branch, {.turn = turn}, window_fact(branch, slot, turn));
    }
  };
  database.scan(database.query("SELECT visit(branch, slot, turn, mask) FROM latest_windows"),
                read_window);
  database.scan(database.query("SELECT visit(branch, slot, turn, mask) FROM earlier_windows"),
                read_window);
}

/// From a query that gives a branch, an entity, a turn, a tick and whether it is a birth.
void read_events(Query row, const FactReader& read) {
  while (row.next()) {
    const BranchId branch(row.integer(0));
    const Time time{.turn = Turn(row.integer(2)), .tick = Tick(row.integer(3))};
    read(branch, time, life_fact(branch, row.view(1), row.flag(4), time));
  }
}

void recorded_lives(Database& database, const FactReader& read) {
  read_events(database.query("SELECT c.branch, s.entity, c.turn, c.tick, c.types < 8 "
                             "FROM change_rows c CROSS JOIN slots s ON s.id = c.slot "
                             "WHERE (c.types < 8 OR c.types & 7 = 0) AND s.key = 'kind'"),
              read);
}

void indexed_lives(Database& database, const FactReader& read) {
  read_events(
      database.query(
          "SELECT e.branch, e.entity, e.born_turn, e.born_tick, 1 "
          "FROM lives e LEFT JOIN branch_rows b ON b.id = e.branch "
          "WHERE (e.born_turn, e.born_tick) IS NOT (b.fork_turn, b.fork_tick) "
          "OR e.died_turn IS NULL "
          "UNION ALL "
          "SELECT branch, entity, died_turn, died_tick, 0 FROM lives WHERE died_turn IS NOT NULL"),
      read);
}

/// The first row of a query that gives a branch, a turn and a tick.
template <typename... Parameters>
std::optional<Moment> first_moment(Database& database, std::string_view sql,
                                   const Parameters&... parameters) {
  Query row = database.query(sql, parameters...);
  if (!row.next()) {
    return std::nullopt;
  }
  return Moment{.branch = BranchId(row.integer(0)),
                .turn = Turn(row.integer(1)),
                .tick = Tick(row.integer(2))};
}

/// A window on the wrong strand, or one that the slot's next window does not follow at a distance.
constexpr std::string_view misplaced_windows = R"(
SELECT w.branch, w.turn, 0 FROM latest_windows w
WHERE w.strand IS NOT (SELECT strand FROM branch_rows WHERE id = w.branch)
UNION ALL
SELECT o.branch, o.turn, 0 FROM earlier_windows o
WHERE o.turn + ? > coalesce(
  (SELECT min(turn) FROM earlier_windows
   WHERE branch = o.branch AND slot = o.slot AND turn > o.turn),
  (SELECT w.turn FROM branch_rows b CROSS JOIN latest_windows w
   WHERE b.id = o.branch AND w.strand = b.strand AND w.slot = o.slot AND w.branch = b.id),
  -1))";

/// A life that a search would miss, or find twice. Births and deaths take turns, so if they are
/// paired wrongly, a life ends before it begins, or an inherited one overlaps the next.
constexpr std::string_view misplaced_lives = R"(
SELECT e.branch, e.born_turn, e.born_tick FROM lives e LEFT JOIN branch_rows b ON b.id = e.branch
WHERE e.strand IS NOT b.strand
  OR NOT EXISTS (SELECT 1 FROM cohorts
    WHERE strand = e.strand AND branch = e.branch AND lifespan = e.lifespan)
  OR (e.died_turn IS NULL) <> (e.lifespan = ?1)
  OR e.lifespan NOT BETWEEN 0 AND ?1
  OR e.died_turn - e.born_turn >= 1 << e.lifespan
  OR (e.died_turn, e.died_tick) <= (e.born_turn, e.born_tick)
  OR (e.born_turn, e.born_tick) = (b.fork_turn, b.fork_tick) AND 1 < (
    SELECT count(*) FROM lives o
    WHERE o.strand = e.strand AND o.entity = e.entity AND o.branch = e.branch
      AND (+o.born_turn, o.born_tick) < (e.died_turn, e.died_tick))
UNION ALL
SELECT g.branch, 0, 0 FROM cohorts g
WHERE g.strand IS NOT (SELECT strand FROM branch_rows WHERE id = g.branch)
  OR g.lifespan NOT BETWEEN 0 AND ?1)";

std::vector<Flaw> flaw_at(const std::optional<Moment>& moment, std::string what) {
  if (!moment) {
    return {};
  }
  return {{.what = std::move(what), .moment = moment}};
}

}  // namespace

std::vector<Flaw> audit_windows(Database& database) {
  std::optional<Moment> moment = first_mismatch(database, recorded_windows, indexed_windows);
  if (!moment) {
    moment = first_moment(database, misplaced_windows, Window::width);
  }
  return flaw_at(moment, "the index of changes does not match the changes");
}

std::vector<Flaw> audit_lives(Database& database) {
  std::optional<Moment> moment = first_mismatch(database, recorded_lives, indexed_lives);
  if (!moment) {
    moment = first_moment(database, misplaced_lives, unending);
  }
  return flaw_at(moment, "the index of living entities does not match the changes");
}

std::optional<Hash> sum_of_indexed_facts(Database& database) {
  if (first_moment(database, misplaced_windows, Window::width) ||
      first_moment(database, misplaced_lives, unending)) {
    return std::nullopt;
  }
  Hash sum = 0;
  for (const Facts facts : {indexed_windows, indexed_lives}) {
    facts(database, [&sum](BranchId /*branch*/, Time /*time*/, Hash fact) { sum += fact; });
  }
  return sum;
}

}  // namespace elsewhen::storage
