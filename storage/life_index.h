#pragma once

#include <cstdint>
#include <vector>

#include "elsewhen/records.h"

#include "branch_table.h"
#include "database.h"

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

void record_birth(Database& database, const BranchRow& branch, const EntityId& entity, Time time);
/// An entity that the branch inherited counts as born at its fork.
void record_death(Database& database, const BranchRow& branch, const EntityId& entity, Time time);

/// The branches of a stretch that have lives, each with one of their lifespans.
struct Cohort {
  BranchId branch;
  std::int64_t lifespan = 0;
};

std::vector<Cohort> cohorts_in(Database& database, const Stretch& stretch);

}  // namespace elsewhen::storage
