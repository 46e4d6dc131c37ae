#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

/// The names by which SQLite reaches a file, and the files that it keeps beside it.

namespace elsewhen::storage {

/// Opens an absolute path with no lock and no log, and makes no file beside it.
std::string immutable_uri(const std::filesystem::path& path);

/// The file beside `path` whose name has a suffix such as `-wal`.
std::filesystem::path beside(const std::filesystem::path& path, std::string_view suffix);

/// 0 if there is no such file.
std::uintmax_t size_of(const std::filesystem::path& path);

}  // namespace elsewhen::storage
