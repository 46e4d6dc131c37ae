#include "audit.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "index_audit.h"
#include "schema/file_kind.h"
#include "tables/branch_table.h"
#include "tables/dictionary.h"
#include "tables/record_reader.h"
#include "tables/rule_table.h"

namespace elsewhen::storage {
namespace {

constexpr std::size_t most_flaws = 20;

using Flaws = std::vector<Flaw>;

Flaws audit_pages(Database& database) {
  Flaws flaws;
  for (Query row = database.query("PRAGMA integrity_check(20)"); row.next();) {
    if (const std::string finding = row.bytes(0); finding != "ok") {
      flaws.push_back({.what = "SQLite's integrity check failed: " + finding});
    }
  }
  return flaws;
}

/// People may add tables, indexes and views of their own, but a trigger could alter a write.
Flaws audit_schema(Database& database) {
  std::map<std::string, SchemaObject> found;
  for (Query row = database.query("SELECT type, name, sql FROM sqlite_schema"); row.next();) {
    found[row.bytes(0) + " " + row.bytes(1)] = {row.bytes(0), row.bytes(1), row.bytes(2)};
  }
  Flaws flaws;
  for (const SchemaObject& object : match_files().objects) {
    const std::string title = object.type + " " + object.name;
    const auto actual = found.extract(title);
    if (!actual || actual.mapped().sql != object.sql) {
      flaws.push_back(
          {.what = fmt::format("the {} {}", title, actual ? "has been altered" : "is missing")});
    }
  }
  for (const auto& [title, object] : found) {
    if (object.type == "trigger") {
      flaws.push_back({.what = fmt::format("the {} does not belong in a match file", title)});
    }
  }
  return flaws;
}

/// Checks a branch's own turns, up to the first that is unsound.
std::optional<Flaw> flaw_in_branch(BranchTable& branches, RecordReader& reader,
                                   const BranchRow& branch) {
  Moment at{.branch = branch.id, .turn = branch.start().turn, .tick = branch.start().tick};
  try {
    if (branch.fork && !branches.is_on_parent(*branch.fork)) {
      throw BadRow("the fork point is not on the parent branch");
    }
    const Turn last = branches.tip(branch).turn;
    for (; at.turn <= last; at = {.branch = branch.id, .turn = at.turn.next()}) {
      reader.check_rows(branch, at.turn);
    }
  } catch (const BadRow& row) {
    return Flaw{.what = row.what(), .moment = at};
  }
  return std::nullopt;
}

Flaws audit_records(Database& database) {
  Dictionary dictionary(database);
  BranchTable branches(database);
  RecordReader reader(database, dictionary, branches);
  Flaws flaws;
  BranchId expected(1);
  for (const BranchId id : branches.ids()) {
    if (id != expected) {
      flaws.push_back({.what = fmt::format("branch number {} is missing", expected.number)});
    }
    expected = id.next();
    if (std::optional<Flaw> flaw = flaw_in_branch(branches, reader, branches.row(id))) {
      flaws.push_back(std::move(*flaw));
    }
    if (flaws.size() >= most_flaws) {
      break;
    }
  }
  return flaws;
}

Flaws audit_rules(Database& database) {
  for (Query row = database.query("SELECT version FROM rule_rows"); row.next();) {
    read_rules(database, row.text(0));
  }
  return {};
}

/// A query for rows that should not be. It gives a branch, a turn and a tick, or NULLs.
struct Search {
  const char* finding;
  const char* sql;
};

/// These find nothing if the turns of all branches hold as many rows as the tables do.
constexpr auto stray_records = std::to_array<Search>({
    {"a move lies outside its branch", R"(
      SELECT m.branch, m.turn, 0 FROM move_rows m LEFT JOIN branch_rows b ON b.id = m.branch
      WHERE b.id IS NULL OR m.turn < b.fork_turn OR typeof(m.turn) <> 'integer')"},
    {"an effect belongs to no move", R"(
      SELECT m.branch, m.turn, 0 FROM effect_rows e LEFT JOIN move_rows m ON m.id = e.move
      WHERE m.id IS NULL OR e.id - m.first_effect NOT BETWEEN 0 AND m.effects - 1)"},
    {"a change belongs to no move", R"(
      SELECT c.branch, c.turn, 0 FROM (SELECT DISTINCT branch, turn FROM change_rows) c
      WHERE NOT EXISTS (SELECT 1 FROM move_rows WHERE branch = c.branch AND turn = c.turn))"},
});

constexpr auto other_strays = std::to_array<Search>({
    {"a note is on a moment that does not exist", R"(
      SELECT n.branch, n.turn, n.tick FROM note_rows n LEFT JOIN branch_rows b ON b.id = n.branch
      WHERE b.id IS NULL OR typeof(n.turn) <> 'integer' OR typeof(n.tick) <> 'integer'
        OR n.tick < 0 OR n.turn NOT BETWEEN 0
        AND coalesce((SELECT max(turn) FROM move_rows WHERE branch = b.id), b.fork_turn))"},
    {"a review is of a move, or leads to a branch, that does not exist", R"(
      SELECT NULL, NULL, NULL FROM review_rows WHERE move NOT IN (SELECT id FROM move_rows)
      UNION ALL SELECT NULL, NULL, NULL FROM chance_rows
      WHERE move NOT IN (SELECT move FROM review_rows)
      UNION ALL SELECT NULL, NULL, NULL FROM judgement_rows
      WHERE move NOT IN (SELECT move FROM review_rows)
        OR better_line NOT IN (SELECT id FROM branch_rows))"},
    {"a rule file belongs to no version of the rules", R"(
      SELECT NULL, NULL, NULL FROM rule_parts
      WHERE version NOT IN (SELECT version FROM rule_rows))"},
    {"the list of turn numbers does not match the moves", R"(
      SELECT m.branch, m.turn, 0 FROM move_rows m WHERE m.turn NOT IN turn_numbers
      UNION ALL SELECT NULL, NULL, NULL FROM turn_numbers
      WHERE turn NOT BETWEEN 0 AND (SELECT coalesce(max(turn), -1) FROM move_rows))"},
    {"the branch is on the wrong strand", R"(
      SELECT b.id, b.fork_turn, b.fork_tick
      FROM branch_rows b LEFT JOIN branch_rows p ON p.id = b.parent
      WHERE b.heir IS NOT (SELECT min(+id) FROM branch_rows WHERE parent = b.id)
        OR b.strand IS NOT CASE b.id WHEN p.heir THEN p.strand ELSE b.id END)"},
    {"the index of ancestors does not match the branches", R"(
      SELECT b.id, b.fork_turn, b.fork_tick
      FROM branch_rows b LEFT JOIN branch_rows p ON p.id = b.parent
      WHERE b.strand = b.id AND (
        NOT EXISTS (SELECT 1 FROM lineage WHERE strand = b.id AND ancestor = b.id
          AND last_branch IS NULL AND next_branch IS NULL)
        OR (SELECT count(*) FROM lineage WHERE strand = b.id)
          <> (SELECT count(*) FROM lineage WHERE strand = p.strand) + 1
        OR EXISTS (
          SELECT 1 FROM lineage above
          LEFT JOIN lineage own ON own.strand = b.id AND own.ancestor = above.ancestor
          WHERE above.strand = p.strand
            AND (own.last_branch IS NOT coalesce(above.last_branch, p.id)
              OR own.next_branch IS NOT coalesce(above.next_branch, b.id))))
      UNION ALL SELECT NULL, NULL, NULL FROM lineage
      WHERE strand NOT IN (SELECT strand FROM branch_rows))"},
});

Flaws search(Database& database, std::span<const Search> searches) {
  Flaws flaws;
  for (const auto& [finding, sql] : searches) {
    if (Query row = database.query(sql); row.next()) {
      flaws.push_back({.what = finding});
      if (row.is_integer(0) && row.is_integer(1) && row.is_integer(2)) {
        flaws.back().moment = {.branch = BranchId(row.integer(0)),
                               .turn = Turn(row.integer(1)),
                               .tick = Tick(row.integer(2))};
      }
    }
  }
  return flaws;
}

Flaws audit_stray_records(Database& database) {
  return search(database, stray_records);
}

Flaws audit_other_strays(Database& database) {
  return search(database, other_strays);
}

/// What audit_records() checks besides the turns.
bool is_tree_sound(Database& database) {
  BranchTable branches(database);
  BranchId expected;
  return std::ranges::all_of(branches.ids(), [&](BranchId id) {
    expected = expected.next();
    const BranchRow branch = branches.row(id);
    return id == expected && (!branch.fork || branches.is_on_parent(*branch.fork));
  });
}

/// While it lives, queries fail once they are told to stop.
class StopPoller {
public:
  StopPoller(Database& database, std::function<bool()> should_stop)
      : database_(database), should_stop_(std::move(should_stop)) {
    constexpr int steps_between_questions = 100'000;
    const auto ask = [](void* self) {
      return static_cast<StopPoller*>(self)->should_stop_() ? 1 : 0;
    };
    sqlite3_progress_handler(database_.handle(), steps_between_questions, ask, this);
  }
  StopPoller(const StopPoller&) = delete;
  StopPoller& operator=(const StopPoller&) = delete;
  ~StopPoller() { sqlite3_progress_handler(database_.handle(), 0, nullptr, nullptr); }

private:
  Database& database_;
  std::function<bool()> should_stop_;
};

/// Callers look a moment's branch up to name it, so it must be there.
void drop_unknown_branches(Database& database, Flaws& flaws) {
  for (Flaw& flaw : flaws) {
    if (flaw.moment &&
        !database.number("SELECT 1 FROM branch_rows WHERE id = ?", flaw.moment->branch)) {
      flaw.moment.reset();
    }
  }
}

}  // namespace

std::vector<Flaw> audit(Database& database) {
  Flaws flaws;
  for (const auto check : {audit_pages, audit_records, audit_stray_records, audit_other_strays,
                           audit_windows, audit_lives, audit_rules, audit_schema}) {
    try {
      Flaws found = database.guarded([&] {
        Flaws unchecked = check(database);
        drop_unknown_branches(database, unchecked);
        return unchecked;
      });
      std::ranges::move(found, std::back_inserter(flaws));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::damaged) {
        throw;
      }
      flaws.push_back({.what = error.where() == database.label() ? error.cause() : error.what()});
    }
  }
  return flaws;
}

std::optional<RecordTally> expected_tally(Database& database,
                                          const std::function<bool()>& should_stop) {
  const StopPoller poller(database, should_stop);
  const auto rows_of = [&database](std::string_view table) {
    return database.number(fmt::format("SELECT count(*) FROM {}", table)).value_or(0);
  };
  try {
    return database.guarded([&]() -> std::optional<RecordTally> {
      for (const auto check : {audit_schema, audit_pages, audit_other_strays, audit_rules}) {
        if (!check(database).empty()) {
          return std::nullopt;
        }
      }
      const std::optional<Hash> facts = sum_of_indexed_facts(database);
      if (!facts || !is_tree_sound(database)) {
        return std::nullopt;
      }
      return RecordTally{.moves = rows_of("move_rows"),
                         .effects = rows_of("effect_rows"),
                         .changes = rows_of("change_rows"),
                         .facts = *facts};
    });
  } catch (const Error&) {
    return std::nullopt;  // audit() meets the same, and says what it is.
  }
}

}  // namespace elsewhen::storage
