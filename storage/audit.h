#pragma once

#include <vector>

#include "elsewhen/history.h"

#include "database.h"

namespace elsewhen::storage {

/// As History::audit, inside the caller's transaction. Each check names a few flaws at most.
std::vector<Flaw> audit(Database& database);

}  // namespace elsewhen::storage
