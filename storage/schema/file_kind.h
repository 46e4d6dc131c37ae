#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sqlite/database.h"

namespace elsewhen::storage {

/// A table or an index: its name, and what follows that in the statement that makes it.
struct Definition {
  std::string_view name;
  std::string_view body;
};

struct View {
  std::string name;
  std::string select;
  bool is_public = true;  ///< The others are parts that the public views share.
};

/// A table, index, trigger or view, with the very text that `sqlite_schema` holds for it. Files are
/// checked against that text, so even a change of white space makes a new format.
struct SchemaObject {
  std::string type;
  std::string name;
  std::string sql;
};

/// What tells one kind of our SQLite files from another, and all that a new one holds.
struct FileKind {
  std::string_view noun;  ///< As errors call it.
  std::int64_t application_id = 0;
  std::string_view remedy{};            ///< The advice for one that is damaged.
  std::vector<SchemaObject> objects{};  ///< In the order they are made.
  std::vector<std::string> public_views{};
  std::string_view last_script{};  ///< SQL that is run in a new file once they are there.
  /// SQL scripts. The first turns format 1 into format 2, the next 2 into 3, and so on.
  std::vector<std::string> migrations{};

  /// The one that the migrations lead to.
  std::int64_t format() const { return stored(migrations.size()) + 1; }

  void add_tables(std::span<const Definition> tables);
  void add_views(const std::vector<View>& views);
};

const FileKind& match_files();
/// The results of a balance study.
const FileKind& results_files();
/// The matches, ratings and achievements of a machine's players.
const FileKind& library_files();

/// By its header. Whatever is of no other kind is taken for a match file.
const FileKind& kind_of(const std::filesystem::path& path);

/// Fills an empty database.
void create_schema(Database& database, const FileKind& kind);

/// Runs the migrations that the file still lacks, inside the caller's transaction.
void migrate(Database& database, const FileKind& kind);

}  // namespace elsewhen::storage
