#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "elsewhen/history.h"

/// History in an ordinary SQLite file. A file has one writer and any number of readers, in any
/// processes. Each call on a reader sees whole commits, up to the latest.

namespace elsewhen {

enum class Access : std::uint8_t { read, write };

/// A new match file, open for writing. It appears at `path` with its first commit: until then a
/// file that it replaces is untouched, and if nothing is ever committed, nothing is left behind.
///
/// Throws `bad_request` if something is at `path` and `replace` is false, and `storage` if another
/// writer holds the file or the folder cannot be written.
std::unique_ptr<History> create_match_file(const std::filesystem::path& path, bool replace);

/// The file's bytes stay as they are until something is written.
///
/// Throws `bad_input` for anything but a whole match file of a known format, and `storage` if it is
/// to be written and another writer holds it.
std::unique_ptr<History> open_match_file(const std::filesystem::path& path, Access access);

/// Writes all that has been committed to a match file into a new one, while its writer may still be
/// at work. Once it is whole, it takes the place of any file at `copy`.
void copy_match_file(const std::filesystem::path& path, const std::filesystem::path& copy);

/// Whether there is a file that starts as SQLite's files do. It need not be a match file.
bool looks_like_database(const std::filesystem::path& path);

}  // namespace elsewhen
