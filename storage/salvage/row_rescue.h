#pragma once

#include <filesystem>

#include "sqlite/database.h"

namespace elsewhen::storage {

/// Fills an empty match database with all the rows that can still be read in a damaged file, but
/// for those of the tables that follow from others. Nothing says that the rows are right.
///
/// Returns whether SQLite itself could read them all. If not, some may have left no trace.
bool rescue_rows(const std::filesystem::path& file, Database& target);

}  // namespace elsewhen::storage
