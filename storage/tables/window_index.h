#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "branch_table.h"
#include "dictionary.h"
#include "sqlite/bulk_insert.h"
#include "sqlite/database.h"

namespace elsewhen::storage {

/// The turns in which one branch changed one slot, for a while from a turn in which it did.
struct Window {
  /// The sign bit stays clear, so that SQL can shift the mask.
  static constexpr std::int64_t width = 63;

  Turn first{};
  std::uint64_t mask = 1;  ///< Bit n stands for the turn `first` + n.

  /// From the columns turn and mask, at `column` and after it. Throws BadRow.
  static Window in(const Row& row, int column);

  bool reaches(Turn turn) const { return turn.number < first.number + width; }

  /// Its last turn that is not after `limit`, which must not be before `first`.
  Turn last_up_to(Turn limit) const {
    std::uint64_t seen = mask;
    if (reaches(limit)) {
      seen &= (std::uint64_t{2} << static_cast<unsigned>(limit.number - first.number)) - 1;
    }
    return Turn(first.number + static_cast<std::int64_t>(std::bit_width(seen)) - 1);
  }
};

/// Keeps `latest_windows` and `earlier_windows` up to date. Only a slot's latest window changes,
/// and those lie close together, so that a turn costs the same however long the history is.
class WindowWriter {
public:
  explicit WindowWriter(Database& database) : database_(database) {}

  /// Names the branch that the next marks are for. `is_new` says that it has no records yet.
  void turn_to(const BranchRow& branch, bool is_new);
  /// Turns must not go back. `is_first` says that the slot has changed in no earlier turn.
  void mark(SlotId slot, Turn turn, bool is_first);

  /// Writes what has been marked. The tables lag until then.
  void flush();
  void forget();

private:
  struct SlotWindow {
    SlotId slot;
    Window window;
  };

  std::optional<Window> stored_window(SlotId slot);

  Database& database_;
  BulkInsert insert_latest_{
      "INSERT OR REPLACE INTO latest_windows (strand, branch, slot, turn, mask)", 5, 2};
  BulkInsert insert_earlier_{"INSERT OR FAIL INTO earlier_windows", 4, 1};
  BranchId branch_;
  StrandId strand_;
  bool has_rows_ = true;
  boost::unordered_flat_map<std::int64_t, Window> latest_;
  std::vector<SlotWindow> earlier_;
};

}  // namespace elsewhen::storage
