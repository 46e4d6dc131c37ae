#include "sample_history.h"

#include <algorithm>
#include <stdexcept>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "elsewhen/error.h"

namespace elsewhen::test {
namespace {

SqlCell cell_of(const SQLite::Column& column) {
  if (column.isInteger()) {
    return column.getInt64();
  }
  if (column.isFloat()) {
    return column.getDouble();
  }
  if (column.isBlob()) {
    return SqlBlob{column.getString()};
  }
  return column.isNull() ? SqlCell() : SqlCell(column.getString());
}

}  // namespace

TurnBuilder& TurnBuilder::set(const Text& entity, const Key& key, const Value& old_value,
                              const Value& new_value) {
  record_.effects.push_back({.rule = "wander", .card = "step", .subject = EntityId(entity)});
  record_.changes.push_back({EntityId(entity), key, old_value, new_value, record_.effects.size()});
  return *this;
}

TurnRecord TurnBuilder::end(MoveKind kind) {
  record_.moves = {{.kind = kind,
                    .last_effect = record_.effects.size(),
                    .last_tick = record_.last_tick(),
                    .hash = static_cast<Hash>(record_.turn.number),
                    .turn_over = true}};
  return record_;
}

BranchId add_walkers(History& history, const std::string& name, int walkers) {
  TurnBuilder setup(0);
  for (int i = 1; i <= walkers; ++i) {
    const std::string walker = "w" + std::to_string(i);
    setup.set(walker, "kind", nil, "thing").set(walker, "energy", nil, 0);
  }
  const BranchId root = history.add_branch({.name = name}, MadeBy::play, std::nullopt);
  history.append(root, setup.end(MoveKind::setup), 0);
  return root;
}

TurnRecord walk(std::int64_t turn, int walkers) {
  TurnBuilder builder(turn);
  for (int i = 1; i <= walkers; ++i) {
    builder.set("w" + std::to_string(i), "energy", turn - 1, turn);
  }
  return builder.end();
}

void write_walkers(const std::filesystem::path& file, int walkers, std::int64_t turns) {
  const auto history = create_match_file(file, true);
  add_walkers(*history, "main", walkers);
  for (std::int64_t turn = 1; turn <= turns; ++turn) {
    history->append(main_branch, walk(turn, walkers), 0);
  }
  history->commit();
}

ForkPoint end_of(const History& history, BranchId branch, std::int64_t turn) {
  const std::vector<Move> moves = history.moves(branch, Turn(turn));
  const Move& last = moves.back();
  return {branch, Turn(turn), last.last_tick, moves.size(), last.last_effect, last.hash, true};
}

Stats stats_at(const History& history, const Moment& moment) {
  Stats stats;
  history.read_state(moment, [&](const EntityId& entity, const Key& key, Value value) {
    if (!stats.emplace(std::pair(entity.str(), key.str()), std::move(value)).second) {
      throw std::logic_error("a stat was read twice");
    }
  });
  return stats;
}

bool adds_up(const History& history) {
  RecordTally tally;
  try {
    for (const Branch& branch : history.branches()) {
      for (Turn turn = branch.fork ? branch.fork->turn : Turn(0); turn <= branch.tip.turn;
           turn = turn.next()) {
        history.tallied_turn(branch.id, turn, tally);
      }
    }
  } catch (const Error&) {
    return false;
  }
  return history.expected_tally([] { return false; }) == tally;
}

struct Outsider::Connection : SQLite::Database {
  using Database::Database;
};

Outsider::Outsider(const std::filesystem::path& file)
    : connection_(std::make_unique<Connection>(file.string(),
                                               SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)) {
  exec("PRAGMA trusted_schema = OFF");
}

Outsider::~Outsider() = default;

void Outsider::exec(const std::string& sql) {
  connection_->exec(sql);
}

Rows Outsider::rows(const std::string& sql) {
  Rows rows;
  for (SQLite::Statement query(*connection_, sql); query.executeStep();) {
    SqlRow& row = rows.emplace_back();
    for (int column = 0; column < query.getColumnCount(); ++column) {
      row.push_back(cell_of(query.getColumn(column)));
    }
  }
  return rows;
}

std::int64_t Outsider::steps(const std::string& sql) {
  SQLite::Statement query(*connection_, sql);
  while (query.executeStep()) {
  }
  sqlite3_stmt* statement = sqlite3_next_stmt(connection_->getHandle(), nullptr);
  return sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
}

void Outsider::tamper(const std::string& sql) {
  sqlite3_db_config(connection_->getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  exec("PRAGMA ignore_check_constraints = ON;" + sql);
}

}  // namespace elsewhen::test
