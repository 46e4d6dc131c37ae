#include "file_kind.h"

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "elsewhen/match_file.h"

#include "file_header.h"

namespace elsewhen::storage {

const FileKind& kind_of(const std::filesystem::path& path) {
  try {
    const std::int64_t id =
        looks_like_database(path) ? read_header(std::filesystem::absolute(path)).application_id : 0;
    if (id == results_files.application_id) {
      return results_files;
    }
    return id == library_files.application_id ? library_files : match_files;
  } catch (const SQLite::Exception&) {
    return match_files;
  }
}

std::vector<std::string_view> names_of(std::span<const PlainTable> tables) {
  std::vector<std::string_view> names(tables.size());
  std::ranges::transform(tables, names.begin(), &PlainTable::name);
  return names;
}

void create_plain_schema(Database& database, const FileKind& kind,
                         std::span<const PlainTable> tables) {
  std::string script = fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {};",
                                   kind.application_id, format_after(kind.migrations()));
  for (const auto& [name, definition] : tables) {
    script += fmt::format("CREATE TABLE {} {};", name, definition);
  }
  for (const View& view : kind.views()) {
    script += view.definition() + ";";
  }
  database.connection().exec(script + "COMMIT");
}

}  // namespace elsewhen::storage
