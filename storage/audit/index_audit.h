#pragma once

#include <optional>
#include <vector>

#include "elsewhen/history.h"

#include "sqlite/database.h"

namespace elsewhen::storage {

/// Each compares one index with `change_rows`, in one pass over either, and throws BadRow for a row
/// that it cannot read.
std::vector<Flaw> audit_windows(Database& database);
std::vector<Flaw> audit_lives(Database& database);

/// The indexes' side of both, without a look at `change_rows`. None if a row is out of place.
std::optional<Hash> sum_of_indexed_facts(Database& database);

}  // namespace elsewhen::storage
