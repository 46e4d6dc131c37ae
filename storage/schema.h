#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "database.h"

namespace elsewhen::storage {

/// "Elsw", in the file's header.
inline constexpr std::int64_t application_id = 0x456C7377;

/// A table, index, trigger or view, with the very text that `sqlite_schema` holds for it.
struct SchemaObject {
  std::string type;
  std::string name;
  std::string sql;
};

/// All that a match file holds, in the order it is made.
std::vector<SchemaObject> schema_objects();

std::vector<std::string_view> table_names();

/// Fills an empty database.
void create_schema(Database& database);

/// SQL scripts. The first turns format 1 into format 2, the next 2 into 3, and so on.
using Migrations = std::span<const std::string_view>;

/// The steps that lead to today's format.
Migrations migrations();

/// The format that `steps` lead to.
inline std::int64_t format_after(Migrations steps) {
  return stored(steps.size()) + 1;
}

/// Runs the steps that the file still lacks, inside the caller's transaction.
void migrate(Database& database, Migrations steps);

}  // namespace elsewhen::storage
