#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "elsewhen/records.h"

#include "branch_table.h"
#include "sqlite/bulk_insert.h"
#include "sqlite/database.h"

/// `lives` holds, for each branch, the spans of time in which the entities that are born or die on
/// it exist. They are grouped by lifespan: a life that covers a turn began at most its lifespan
/// earlier, so a search passes by the dead of long ago.

namespace elsewhen::storage {

/// The lifespan of a life that has not ended on its branch.
inline constexpr std::int64_t unending = 62;

/// The number of bits in the number of turns between the two.
std::int64_t lifespan_of(Turn born, Turn died);

bool is_birth(const Change& change);
bool is_death(const Change& change);

/// Keeps `lives` and `cohorts` up to date.
class LifeWriter {
public:
  explicit LifeWriter(Database& database) : database_(database) {}

  /// Enters the births and deaths after a tick of the record. An entity that the branch inherited
  /// counts as born at its fork.
  void write(const BranchRow& branch, const TurnRecord& record, Tick after);

private:
  /// Takes the entity's unending life out of the table, and returns when it began.
  Time take_birth(const BranchRow& branch, std::string_view entity);

  Database& database_;
  BulkInsert insert_{
      "INSERT OR FAIL INTO lives (strand, branch, entity, lifespan, born_turn, born_tick, "
      "died_turn, died_tick)",
      8, 2};
};

/// The branches of a stretch that have lives, each with one of their lifespans.
struct Cohort {
  BranchId branch;
  std::int64_t lifespan = 0;
};

std::vector<Cohort> cohorts_in(Database& database, const Stretch& stretch);

}  // namespace elsewhen::storage
