#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "elsewhen/sql_query.h"

namespace elsewhen::storage {

/// A row of some table or index, as a page holds it.
struct LooseRow {
  std::optional<std::int64_t> rowid;  ///< None in an index, and in a table without rowids.
  SqlRow cells;
  bool is_leftover = false;  ///< Whether it lies in the unused part of its page.
};

/// Visits all that looks like a row in any page of an SQLite file, as its write-ahead log leaves
/// them. It needs no header, no schema and no way from a root to the page, so it reads what SQLite
/// no longer can. It also finds rows that were deleted, or that never were rows.
void scan_pages(const std::filesystem::path& file,
                const std::function<void(const LooseRow&)>& visit);

}  // namespace elsewhen::storage
