#pragma once

#include <vector>

#include "elsewhen/history.h"

#include "database.h"

namespace elsewhen::storage {

/// Each compares one index with `change_rows`, in one pass over either, and throws BadRow for a row
/// that it cannot read.
std::vector<Flaw> audit_windows(Database& database);
std::vector<Flaw> audit_lives(Database& database);

}  // namespace elsewhen::storage
