#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

#include "elsewhen/error.h"

namespace elsewhen::net {

/// A new folder that only its owner can enter, and that goes with all in it when this does.
class ScratchFolder {
public:
  ScratchFolder() {
    std::error_code missing;
    std::string pattern = std::filesystem::temp_directory_path(missing) / "elsewhen-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) {
      throw Error(ErrorKind::storage,
                  "no temporary folder can be made: " + std::generic_category().message(errno),
                  {.where = pattern});
    }
    path_ = pattern;
  }

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
};

}  // namespace elsewhen::net
