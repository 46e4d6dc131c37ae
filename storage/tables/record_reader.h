#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "elsewhen/history.h"

#include "branch_table.h"
#include "dictionary.h"
#include "sqlite/database.h"

namespace elsewhen::storage {

/// What one branch itself recorded of one turn.
struct Piece {
  /// Where a move's effects lie in `effect_rows`.
  struct MoveRow {
    std::int64_t id = 0;
    std::int64_t first_effect = 0;
  };

  BranchId branch;
  Position start;
  std::vector<Move> moves{};
  std::vector<MoveRow> move_rows{};  ///< One for each move.
  std::vector<Effect> effects{};
  std::vector<Change> changes{};
  Hash window_facts = 0;  ///< The sum of those that its changes state.

  Tick last_tick() const { return moves.empty() ? start.tick : moves.back().last_tick; }
  /// Onto the end of what comes before it in its turn.
  void move_into(TurnRecord& record);
};

/// Turns rows back into moves, effects and changes, and believes none of them unchecked.
class RecordReader {
public:
  enum class Depth : std::uint8_t { moves, changes };

  RecordReader(Database& database, Dictionary& dictionary, BranchTable& branches)
      : database_(database), dictionary_(dictionary), branches_(branches) {}

  /// As History::turn. With Depth::moves, the effects and changes are left empty.
  /// The branch's own part is added to any `tally`.
  TurnRecord turn(BranchId id, Turn turn, Depth depth, RecordTally* tally = nullptr);

  /// Throws BadRow unless the branch's own rows of the turn are all there, and are all of its
  /// moves. It counts effects and changes, and leaves their content to turn().
  void check_rows(const BranchRow& branch, Turn turn);

  /// Throws BadRow unless it is sound. With `most_moves`, what follows those is not looked at.
  Piece piece(const BranchRow& branch, Turn turn, Depth depth,
              std::optional<std::size_t> most_moves = std::nullopt);

private:
  bool rows_add_up(const Piece& piece);
  void read_moves(Piece& piece, std::optional<std::size_t> most);
  void read_effects(Piece& piece);
  void read_changes(Piece& piece, bool has_all_moves);

  Database& database_;
  Dictionary& dictionary_;
  BranchTable& branches_;
};

}  // namespace elsewhen::storage
