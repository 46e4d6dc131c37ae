#include "file_paths.h"

#include <system_error>

#include <fmt/core.h>

namespace elsewhen::storage {

std::string immutable_uri(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const char byte : path.string()) {
    uri += byte == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(byte));
  }
  return uri + "?immutable=1";
}

std::filesystem::path beside(const std::filesystem::path& path, std::string_view suffix) {
  return std::filesystem::path(path).concat(suffix);
}

std::uintmax_t size_of(const std::filesystem::path& path) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  return failure ? 0 : size;
}

}  // namespace elsewhen::storage
