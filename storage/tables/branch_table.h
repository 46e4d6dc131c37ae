#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "elsewhen/branch.h"

#include "sqlite/database.h"

namespace elsewhen::storage {

/// A branch, its first child, that one's first child and so on. It has the number of the first.
using StrandId = Ordinal<struct StrandMeaning>;

/// How far a line of play has come: a turn, and the moves, effects and changes of it so far.
struct Position {
  Turn turn{};
  std::size_t moves = 0;
  std::size_t effects = 0;
  Tick tick{};

  Time time() const { return {turn, tick}; }

  friend bool operator==(const Position&, const Position&) = default;
};

Position position_of(const ForkPoint& fork);

struct BranchRow {
  BranchId id;
  BranchLabel label;
  MadeBy made_by = MadeBy::play;
  std::optional<ForkPoint> fork{};
  StrandId strand;
  std::optional<BranchId> heir{};  ///< The first child.

  /// Where its own records begin. For a root, that is before the set-up.
  Position start() const { return fork ? position_of(*fork) : Position{}; }
};

/// The part of a strand that lies on the way from a root down to some branch.
struct Stretch {
  StrandId strand;
  BranchId last;
  std::optional<BranchId> next{};  ///< The child of `last` that the way goes on by.
};

/// The tree of branches.
class BranchTable {
public:
  explicit BranchTable(Database& database) : database_(database) {}

  /// Throws `bad_request` if there is no such branch.
  BranchRow row(BranchId id);
  /// For an id that the file itself gave, and so throws BadRow.
  BranchRow linked_row(BranchId id);

  std::vector<BranchId> ids();
  Branch described(const BranchRow& branch);
  std::optional<BranchId> find(std::string_view name);
  std::vector<BranchId> forks_at(const Moment& moment);

  Position tip(const BranchRow& branch);
  /// Throws `bad_request` if the branch does not reach the turn.
  void require_turn(const BranchRow& branch, Turn turn);
  /// The last branch on the way down to this one that forks in or before the turn.
  BranchRow holder(const BranchRow& branch, Turn turn);
  /// From the branch up to its root.
  std::vector<Stretch> lineage(const BranchRow& branch);
  /// Whether the point lies at the parent's own fork, or in a move that the parent recorded.
  bool is_on_parent(const ForkPoint& fork);

  /// These throw `bad_request` where add() and relabel() must not be called.
  void require_free(const BranchLabel& label, std::optional<BranchId> owner);
  void require_on_parent(const ForkPoint& fork);
  void require_room_below(BranchId parent);

  BranchId add(const BranchLabel& label, MadeBy made_by, const std::optional<ForkPoint>& fork);
  void relabel(BranchId id, const BranchLabel& label);

  /// The Error for a bad row that was met at a branch's turn.
  Error damage(const BranchRow& branch, Turn turn, const BadRow& row) const;

private:
  std::optional<BranchRow> find_row(BranchId id);
  std::optional<Position> end_of_move(BranchId branch, Turn turn, std::size_t number);

  Database& database_;
};

}  // namespace elsewhen::storage
