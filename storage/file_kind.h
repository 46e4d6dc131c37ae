#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "elsewhen/salvage.h"

#include "schema.h"
#include "views.h"

namespace elsewhen::storage {

/// What tells one kind of our SQLite files from another.
struct FileKind {
  std::string_view noun;  ///< As errors call it.
  std::int64_t application_id;
  Migrations (*migrations)();
  std::vector<std::string_view> (*table_names)();
  std::vector<View> (*views)();
  void (*create_schema)(Database&);
  std::string_view remedy{};  ///< The advice for one that is damaged.
};

inline constexpr FileKind match_files{"match file", application_id, migrations,     table_names,
                                      views,        create_schema,  recovery_advice};

/// The results of a balance study.
extern const FileKind results_files;

/// The matches, ratings and achievements of a machine's players.
extern const FileKind library_files;

/// By its header. Whatever is of no other kind is taken for a match file.
const FileKind& kind_of(const std::filesystem::path& path);

/// A table with no index or trigger beside it.
struct PlainTable {
  std::string_view name;
  std::string_view definition;
};

std::vector<std::string_view> names_of(std::span<const PlainTable> tables);
/// Fills an empty database with those tables, and the kind's header and views.
void create_plain_schema(Database& database, const FileKind& kind,
                         std::span<const PlainTable> tables);

}  // namespace elsewhen::storage
