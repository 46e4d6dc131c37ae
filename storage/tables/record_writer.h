#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "elsewhen/records.h"

#include "branch_table.h"
#include "dictionary.h"
#include "life_index.h"
#include "sqlite/bulk_insert.h"
#include "sqlite/database.h"
#include "window_index.h"

namespace elsewhen::storage {

/// Turns moves, effects and changes into rows, and keeps the indexes in step.
class RecordWriter {
public:
  RecordWriter(Database& database, Dictionary& dictionary, BranchTable& branches)
      : database_(database),
        dictionary_(dictionary),
        branches_(branches),
        windows_(database),
        lives_(database) {}

  /// As History::append. Throws `bad_request` if the record is unsound or does not fit the tip.
  void append(BranchId id, const TurnRecord& record, std::size_t known_moves);

  /// Brings the index of changes up to date.
  void flush() { windows_.flush(); }
  /// For after a rollback.
  void forget() { windows_.forget(); }

private:
  /// What one call adds: the part of a record after `start`.
  struct Addition {
    const BranchRow& branch;
    const TurnRecord& record;
    Position start;
    std::int64_t effect_offset = 0;  ///< An effect's id, less its number in the turn.
  };

  void write_moves(const Addition& addition);
  void write_effects(const Addition& addition, std::int64_t move, std::size_t after,
                     std::size_t last);
  std::vector<std::pair<SlotId, Tick>> slots_of(const Addition& addition);
  void write_changes(const Addition& addition);

  Database& database_;
  Dictionary& dictionary_;
  BranchTable& branches_;
  WindowWriter windows_;
  LifeWriter lives_;
  BulkInsert insert_effects_{"INSERT OR FAIL INTO effect_rows (move, cause, subject, parent)", 4,
                             1};
  BulkInsert insert_changes_{"INSERT OR FAIL INTO change_rows", 8, 2};
};

}  // namespace elsewhen::storage
