#include "file_kind.h"

#include <cstddef>

#include <fmt/core.h>

#include "elsewhen/match_file.h"

#include "sqlite/file_header.h"

namespace elsewhen::storage {

void FileKind::add_tables(std::span<const Definition> tables) {
  for (const auto& [name, body] : tables) {
    objects.push_back({"table", std::string(name), fmt::format("CREATE TABLE {} {}", name, body)});
  }
}

void FileKind::add_views(const std::vector<View>& views) {
  for (const auto& [name, select, is_public] : views) {
    objects.push_back({"view", name, fmt::format("CREATE VIEW {} AS{}", name, select)});
    if (is_public) {
      public_views.push_back(name);
    }
  }
}

const FileKind& kind_of(const std::filesystem::path& path) {
  try {
    const std::int64_t id =
        looks_like_database(path) ? read_header(std::filesystem::absolute(path)).application_id : 0;
    if (id == results_files().application_id) {
      return results_files();
    }
    return id == library_files().application_id ? library_files() : match_files();
  } catch (const SQLite::Exception&) {
    return match_files();
  }
}

void create_schema(Database& database, const FileKind& kind) {
  constexpr int page_size = 4096;
  std::string script = fmt::format(
      "PRAGMA page_size = {}; BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {};",
      page_size, kind.application_id, kind.format());
  for (const SchemaObject& object : kind.objects) {
    script += object.sql + ";";
  }
  database.connection().exec(script.append(kind.last_script) + "COMMIT");
}

void migrate(Database& database, const FileKind& kind) {
  // Another program may have migrated it since it was opened.
  const std::int64_t format = database.number("PRAGMA user_version").value_or(1);
  if (format < 1 || format >= kind.format()) {
    return;
  }
  const auto done = static_cast<std::size_t>(format) - 1;
  for (const std::string& script : std::span(kind.migrations).subspan(done)) {
    database.connection().exec(script);
  }
  database.connection().exec(fmt::format("PRAGMA user_version = {}", kind.format()));
}

}  // namespace elsewhen::storage
