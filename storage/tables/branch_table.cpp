#include "branch_table.h"

#include <fmt/core.h>

namespace elsewhen::storage {
namespace {

std::optional<BranchId> branch_in(const Query& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional(BranchId(row.integer(column)));
}

/// From the columns turn, number, last_effect and last_tick of a move.
Position position_in(const Query& row) {
  return {.turn = Turn(row.natural(0)),
          .moves = row.count(1),
          .effects = row.count(2),
          .tick = Tick(row.natural(3))};
}

}  // namespace

Position position_of(const ForkPoint& fork) {
  return {.turn = fork.turn, .moves = fork.moves, .effects = fork.effects, .tick = fork.tick};
}

std::optional<BranchRow> BranchTable::find_row(BranchId id) {
  Query row = database_.query(
      "SELECT name, colour, hidden, made_by, strand, heir, parent, fork_turn, fork_tick, "
      "fork_moves, fork_effects, fork_hash, fork_turn_over FROM branch_rows WHERE id = ?",
      id);
  if (!row.next()) {
    return std::nullopt;
  }
  try {
    BranchRow branch{.id = id,
                     .label = {.name = row.text(0), .colour = row.text(1), .hidden = row.flag(2)},
                     .made_by = row.enumerator(3, MadeBy::review),
                     .strand = StrandId(row.natural(4)),
                     .heir = branch_in(row, 5)};
    const ForkPoint fork{.parent = branch_in(row, 6).value_or(BranchId()),
                         .turn = Turn(row.natural(7)),
                         .tick = Tick(row.natural(8)),
                         .moves = row.count(9),
                         .effects = row.count(10),
                         .hash = static_cast<Hash>(row.integer(11)),
                         .turn_over = row.flag(12)};
    if (row.is_null(6)) {
      if (fork != ForkPoint{}) {
        throw BadRow("it has a fork point and no parent");
      }
      return branch;
    }
    // Every walk towards a root relies on this to end.
    if (fork.parent.number < 1 || fork.parent >= id) {
      throw BadRow("its parent is not an earlier branch");
    }
    if (fork.moves == 0) {
      throw BadRow("it forks before its turn's first move");
    }
    branch.fork = fork;
    return branch;
  } catch (const BadRow& flaw) {
    throw Error(ErrorKind::damaged, fmt::format("the branch is damaged: {}", flaw.what()),
                {.where = fmt::format("{}: {}@{}", database_.label(), row.bytes(0), row.bytes(7))});
  }
}

BranchRow BranchTable::row(BranchId id) {
  if (std::optional<BranchRow> branch = find_row(id)) {
    return std::move(*branch);
  }
  throw Error(ErrorKind::bad_request, fmt::format("there is no branch number {}", id.number),
              {.where = database_.label()});
}

BranchRow BranchTable::linked_row(BranchId id) {
  if (std::optional<BranchRow> branch = find_row(id)) {
    return std::move(*branch);
  }
  throw BadRow(fmt::format("branch number {} is missing", id.number));
}

std::vector<BranchId> BranchTable::ids() {
  std::vector<BranchId> ids;
  for (Query row = database_.query("SELECT id FROM branch_rows ORDER BY id"); row.next();) {
    ids.emplace_back(row.integer(0));
  }
  return ids;
}

Branch BranchTable::described(const BranchRow& branch) {
  return {.id = branch.id,
          .label = branch.label,
          .made_by = branch.made_by,
          .fork = branch.fork,
          .tip = tip(branch).time()};
}

std::optional<BranchId> BranchTable::find(std::string_view name) {
  const auto id = database_.number("SELECT id FROM branch_rows WHERE name = ?", name);
  return id ? std::optional(BranchId(*id)) : std::nullopt;
}

std::vector<BranchId> BranchTable::forks_at(const Moment& moment) {
  std::vector<BranchId> children;
  Query row = database_.query(
      "SELECT id FROM branch_rows WHERE parent = ? AND fork_turn = ? AND fork_tick = ? ORDER BY id",
      moment.branch, moment.turn, moment.tick);
  while (row.next()) {
    children.emplace_back(row.integer(0));
  }
  return children;
}

Position BranchTable::tip(const BranchRow& branch) {
  Query row = database_.query(
      "SELECT turn, number, last_effect, last_tick FROM move_rows WHERE branch = ? "
      "ORDER BY turn DESC, number DESC LIMIT 1",
      branch.id);
  if (!row.next()) {
    return branch.start();
  }
  Turn turn = branch.start().turn;
  try {
    turn = Turn(row.natural(0));
    const Position end = position_in(row);
    if (end.time() < branch.start().time()) {
      throw BadRow("the branch ends before it forks");
    }
    return end;
  } catch (const BadRow& flaw) {
    throw damage(branch, turn, flaw);
  }
}

void BranchTable::require_turn(const BranchRow& branch, Turn turn) {
  const Turn last = tip(branch).turn;
  if (turn.number < 0 || turn > last) {
    throw Error(
        ErrorKind::bad_request,
        fmt::format("the branch '{}' has no turn {}", branch.label.name, turn.number),
        {.where = database_.label(), .advice = fmt::format("Its turns are 0 to {}.", last.number)});
  }
}

BranchRow BranchTable::holder(const BranchRow& branch, Turn turn) {
  if (branch.start().turn <= turn) {
    return branch;
  }
  const auto id = database_.number(
      "SELECT min(coalesce(l.last_branch, ?1), (SELECT id FROM branch_rows "
      "WHERE strand = l.ancestor AND fork_turn <= ?3 ORDER BY fork_turn DESC, id DESC LIMIT 1)) "
      "FROM lineage l CROSS JOIN branch_rows a ON a.id = l.ancestor AND a.fork_turn <= ?3 "
      "WHERE l.strand = ?2 ORDER BY l.ancestor DESC LIMIT 1",
      branch.id, branch.strand, turn);
  if (id) {
    if (BranchRow found = linked_row(BranchId(*id)); found.start().turn <= turn) {
      return found;
    }
  }
  throw BadRow("no ancestor of the branch holds this turn");
}

std::vector<Stretch> BranchTable::lineage(const BranchRow& branch) {
  std::vector<Stretch> stretches{{.strand = branch.strand, .last = branch.id}};
  Query row = database_.query(
      "SELECT ancestor, last_branch, next_branch FROM lineage "
      "WHERE strand = ?1 AND ancestor <> ?1 ORDER BY ancestor DESC",
      branch.strand);
  while (row.next()) {
    stretches.push_back({.strand = StrandId(row.integer(0)),
                         .last = BranchId(row.integer(1)),
                         .next = BranchId(row.integer(2))});
  }
  return stretches;
}

std::optional<Position> BranchTable::end_of_move(BranchId branch, Turn turn, std::size_t number) {
  Query row = database_.query(
      "SELECT turn, number, last_effect, last_tick FROM move_rows "
      "WHERE branch = ? AND turn = ? AND number = ?",
      branch, turn, stored(number));
  return row.next() ? std::optional(position_in(row)) : std::nullopt;
}

bool BranchTable::is_on_parent(const ForkPoint& fork) {
  const Position start = linked_row(fork.parent).start();
  if (fork.moves > 0 && position_of(fork) == start) {
    return true;
  }
  const std::optional<Position> end = end_of_move(fork.parent, fork.turn, fork.moves);
  const Position before = end_of_move(fork.parent, fork.turn, fork.moves - 1)
                              .value_or(fork.turn == start.turn ? start : Position{});
  return end && before.tick <= fork.tick && fork.tick <= end->tick &&
         before.effects <= fork.effects && fork.effects <= end->effects;
}

void BranchTable::require_free(const BranchLabel& label, std::optional<BranchId> owner) {
  if (label.name.empty()) {
    throw Error(ErrorKind::bad_request, "a branch needs a name", {.where = database_.label()});
  }
  if (const std::optional<BranchId> named = find(label.name); named && named != owner) {
    throw Error(ErrorKind::bad_request, fmt::format("there is already a branch '{}'", label.name),
                {.where = database_.label(), .advice = "Choose another name."});
  }
}

void BranchTable::require_on_parent(const ForkPoint& fork) {
  const BranchRow parent = row(fork.parent);
  if (!is_on_parent(fork)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the fork point {}.{} is not on the branch '{}'", fork.turn.number,
                            fork.tick.number, parent.label.name),
                {.where = database_.label()});
  }
}

void BranchTable::require_room_below(BranchId parent) {
  // A new strand stores a row for each above it, so a file would grow by the square of their depth.
  constexpr std::int64_t deepest = 2'000;
  const BranchRow branch = row(parent);
  if (branch.heir &&
      database_.number("SELECT count(*) FROM lineage WHERE strand = ?", branch.strand) > deepest) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the branch '{}' cannot have a second fork: the way to it passes {} "
                            "forks that each have an older sibling, which is the limit",
                            branch.label.name, deepest),
                {database_.label(),
                 "Export this line alone with --format match --at, and go on in that file."});
  }
}

BranchId BranchTable::add(const BranchLabel& label, MadeBy made_by,
                          const std::optional<ForkPoint>& fork) {
  const BranchId id(database_.number("SELECT max(id) FROM branch_rows").value_or(0) + 1);
  StrandId strand(id.number);
  if (fork) {
    const BranchRow parent = row(fork->parent);
    if (parent.heir) {
      database_.run(
          "INSERT INTO lineage SELECT ?1, ancestor, coalesce(last_branch, ?2), "
          "coalesce(next_branch, ?1) FROM lineage WHERE strand = ?3",
          id, parent.id, parent.strand);
    } else {
      strand = parent.strand;
      database_.run("UPDATE branch_rows SET heir = ? WHERE id = ?", id, parent.id);
    }
  }
  if (strand.number == id.number) {
    database_.run("INSERT INTO lineage VALUES (?1, ?1, NULL, NULL)", strand);
  }
  const ForkPoint point = fork.value_or(ForkPoint{});
  database_.run(
      "INSERT INTO branch_rows VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, NULL)", id,
      label.name, label.colour, label.hidden, made_by, point.parent, point.turn, point.tick,
      stored(point.moves), stored(point.effects), static_cast<std::int64_t>(point.hash),
      point.turn_over, strand);
  return id;
}

void BranchTable::relabel(BranchId id, const BranchLabel& label) {
  database_.run("UPDATE branch_rows SET name = ?, colour = ?, hidden = ? WHERE id = ?", label.name,
                label.colour, label.hidden, id);
}

Error BranchTable::damage(const BranchRow& branch, Turn turn, const BadRow& row) const {
  return {ErrorKind::damaged,
          row.what(),
          {.where = fmt::format("{}: {}@{}", database_.label(), branch.label.name, turn.number)}};
}

}  // namespace elsewhen::storage
