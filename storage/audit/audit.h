#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "elsewhen/history.h"

#include "sqlite/database.h"

namespace elsewhen::storage {

/// As History::audit, inside the caller's transaction. Each check names a few flaws at most.
std::vector<Flaw> audit(Database& database);

/// As History::expected_tally, likewise.
std::optional<RecordTally> expected_tally(Database& database,
                                          const std::function<bool()>& should_stop);

}  // namespace elsewhen::storage
