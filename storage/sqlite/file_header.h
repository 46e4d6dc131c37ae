#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace elsewhen::storage {

/// What a file's first bytes say.
struct FileHeader {
  bool is_sqlite = false;
  bool uses_wal = false;
  bool is_short = false;  ///< It is shorter than its header says, or ends inside a page.
  std::int64_t application_id = 0;
  std::int64_t format = 0;
};

/// Takes no lock and makes no file. `path` must be absolute. Throws what SQLite does.
FileHeader read_header(const std::filesystem::path& path);

/// A number as SQLite's files hold them.
std::uint64_t big_endian(std::string_view bytes);

}  // namespace elsewhen::storage
