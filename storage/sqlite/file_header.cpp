#include "file_header.h"

#include <array>
#include <cstddef>
#include <system_error>

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include "elsewhen/match_file.h"

namespace elsewhen::storage {
namespace {

using namespace std::string_view_literals;

/// A field of the header, as "Database File Format" in SQLite's manual lists them.
struct Field {
  std::size_t offset;
  std::size_t length;
};

constexpr std::size_t header_length = 100;
constexpr std::string_view magic = "SQLite format 3\0"sv;
constexpr Field page_size_field{.offset = 16, .length = 2};
constexpr Field write_version_field{.offset = 18, .length = 1};
constexpr Field page_count_field{.offset = 28, .length = 4};
constexpr Field user_version_field{.offset = 60, .length = 4};
constexpr Field application_id_field{.offset = 68, .length = 4};

std::int64_t number_in(std::string_view header, Field field) {
  return static_cast<std::int64_t>(big_endian(header.substr(field.offset, field.length)));
}

}  // namespace

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) {
    number = (number << 8U) | static_cast<unsigned char>(byte);
  }
  return number;
}

FileHeader read_header(const std::filesystem::path& path) {
  // Closing a descriptor drops every POSIX lock that this process holds on the file. SQLite's own
  // file layer knows that and waits, so the bytes are read through it.
  const SQLite::Database connection(path.string(), SQLite::OPEN_READONLY);
  sqlite3_file* file = nullptr;
  connection.check(sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                                        static_cast<void*>(&file)));
  std::array<char, header_length> bytes{};
  sqlite3_int64 size = 0;
  int result = file->pMethods->xRead(file, bytes.data(), header_length, 0);
  if (result == SQLITE_OK || result == SQLITE_IOERR_SHORT_READ) {
    result = file->pMethods->xFileSize(file, &size);
  }
  if (result != SQLITE_OK) {
    throw SQLite::Exception(sqlite3_errstr(result), SQLITE_IOERR);
  }

  const std::string_view header(bytes.data(), bytes.size());
  const std::int64_t size_code = number_in(header, page_size_field);
  const std::int64_t page_size = size_code <= 1 ? 65536 : size_code;
  return {
      .is_sqlite = header.starts_with(magic),
      .uses_wal = number_in(header, write_version_field) == 2,
      .is_short = size % page_size != 0 || size < page_size * number_in(header, page_count_field),
      .application_id = number_in(header, application_id_field),
      .format = number_in(header, user_version_field),
  };
}

}  // namespace elsewhen::storage

namespace elsewhen {

bool looks_like_database(const std::filesystem::path& path) {
  std::error_code failure;
  const std::filesystem::path location = std::filesystem::canonical(path, failure);
  try {
    return !failure && std::filesystem::is_regular_file(location, failure) &&
           storage::read_header(location).is_sqlite;
  } catch (const SQLite::Exception&) {
    return false;
  }
}

}  // namespace elsewhen
