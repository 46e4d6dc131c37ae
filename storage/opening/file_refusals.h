#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "schema/file_kind.h"
#include "sqlite/database.h"
#include "sqlite/file_header.h"

/// The reasons not to open a file, or not to replace one. Each throws an Error that names the file
/// as `label`, or as the database does.

namespace elsewhen::storage {

/// Refuses all that it can before SQLite has a reason to make or to recover a journal.
FileHeader checked_header(const std::filesystem::path& path, const FileKind& kind,
                          const std::string& label);

void require_known(std::int64_t format, const FileKind& kind, const std::string& label);

/// A view in the place of a table could run for ever.
void require_tables(Database& database, const FileKind& kind);

/// An altered view could give any answer, or none for ever.
void require_own_views(Database& database, const FileKind& kind);

void require_vacant(const std::filesystem::path& path, bool replace, const std::string& label);

/// Other programs know nothing of the WriterLock, but SQLite can tell if one is writing just now.
void require_no_other_program(const std::filesystem::path& path, const Database& database);

}  // namespace elsewhen::storage
