#include "file_refusals.h"

#include <set>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <sqlite3.h>

#include "elsewhen/match_file.h"

#include "sqlite/file_paths.h"

namespace elsewhen::storage {
namespace {

namespace fs = std::filesystem;

Error unreadable(const std::string& label, std::string_view cause, std::string advice = "") {
  return {ErrorKind::bad_input, cause, {.where = label, .advice = std::move(advice)}};
}

bool has_journal(const fs::path& path) {
  return size_of(beside(path, "-wal")) > 0 || size_of(beside(path, "-journal")) > 0;
}

}  // namespace

FileHeader checked_header(const fs::path& path, const FileKind& kind, const std::string& label) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (!fs::exists(status)) {
    throw unreadable(label, "there is no such file");
  }
  if (!fs::is_regular_file(status)) {
    throw unreadable(label, fmt::format("this is {}not a {}",
                                        fs::is_directory(status) ? "a folder, " : "", kind.noun));
  }
  if (size_of(path) == 0) {
    throw unreadable(label, fmt::format("the file is empty, and so it is not a {}", kind.noun));
  }
  const bool had_journal = has_journal(path);
  const FileHeader header = read_header(path);
  if (!header.is_sqlite) {
    throw unreadable(label, fmt::format("this is not a {}, nor any SQLite database", kind.noun));
  }
  // A journal can hold the pages that the file still lacks, and a writer may make or end one while
  // the header is read.
  if (header.is_short && !had_journal && !has_journal(path)) {
    throw unreadable(label, "the file is truncated",
                     fmt::format("Copy it again from the original. {}", kind.remedy));
  }
  if (header.application_id == kind.application_id) {
    return header;
  }
  if (header.application_id == library_files().application_id) {
    throw unreadable(label, fmt::format("this is a library, not a {}", kind.noun),
                     "'elsewhen library --library FILE' lists its matches.");
  }
  if (header.application_id == results_files().application_id) {
    throw unreadable(
        label, fmt::format("this is a results file, not a {}", kind.noun),
        "'elsewhen balance FILE --open MATCH -o NEW' makes one of any of its matches.");
  }
  throw unreadable(label, fmt::format("this SQLite database is not a {}", kind.noun));
}

void require_known(std::int64_t format, const FileKind& kind, const std::string& label) {
  if (format > kind.format()) {
    throw unreadable(label,
                     fmt::format("the {} is of format {}, which is newer than the "
                                 "format {} that this program reads",
                                 kind.noun, format, kind.format()),
                     "Use a newer Elsewhen.");
  }
  if (format < 1) {
    throw unreadable(label, fmt::format("the {} does not say what format it is of", kind.noun));
  }
}

void require_tables(Database& database, const FileKind& kind) {
  std::set<std::string> present;
  // A virtual table has no root page, and could run a query that never ends.
  for (Query row =
           database.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0");
       row.next();) {
    present.insert(row.bytes(0));
  }
  for (const SchemaObject& object : kind.objects) {
    if (object.type == "table" && !present.contains(object.name)) {
      throw unreadable(database.label(),
                       fmt::format("the {} lacks its table {}", kind.noun, object.name),
                       std::string(kind.remedy));
    }
  }
}

void require_own_views(Database& database, const FileKind& kind) {
  constexpr std::string_view altered =
      "SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE AND sql IS NOT ?";
  for (const SchemaObject& object : kind.objects) {
    if (object.type == "view" && database.number(altered, object.name, object.sql)) {
      throw unreadable(database.label(), fmt::format("the view {} has been altered", object.name),
                       std::string(kind.remedy));
    }
  }
}

void require_vacant(const fs::path& path, bool replace, const std::string& label) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw Error(ErrorKind::bad_request, "this is a folder or a device, not a file",
                {.where = label, .advice = "Name a file to write."});
  }
  if (fs::exists(status) && !replace) {
    throw Error(ErrorKind::bad_request, "the file already exists",
                {.where = label, .advice = "Choose another name, or replace it with --force."});
  }
}

void require_no_other_program(const fs::path& path, const Database& database) {
  try {
    if (looks_like_database(path)) {
      SQLite::Database(path.string(), SQLite::OPEN_READWRITE).exec("BEGIN IMMEDIATE");
    }
  } catch (const SQLite::Exception& failure) {
    // Any other fault of the old file is a good reason to replace it.
    if (failure.getErrorCode() == SQLITE_BUSY) {
      throw database.error_for(failure);
    }
  }
}

}  // namespace elsewhen::storage
