#include "elsewhen/platform/files.h"

#include <cerrno>
#include <cstdlib>
#include <string>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "elsewhen/error.h"

namespace elsewhen::platform {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::error_code missing;
  const fs::path parent = fs::temp_directory_path(missing);
  std::string pattern = ((missing ? "/tmp" : parent) / "elsewhen-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw Error(
        ErrorKind::storage,
        fmt::format("no temporary folder can be made ({})", std::generic_category().message(errno)),
        {pattern, "Set TMPDIR to a folder that may be written."});
  }
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void sync_folder(const fs::path& folder) {
  const int opened = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (opened >= 0) {
    ::fsync(opened);
    ::close(opened);
  }
}

bool may_write(const fs::path& path) {
  return ::access(path.c_str(), W_OK) == 0;
}

std::error_code write_privately(const fs::path& path, std::string_view bytes) {
  ::unlink(path.c_str());
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) {
    return {errno, std::generic_category()};
  }
  errno = ENOSPC;  // A short write sets none.
  const bool is_whole =
      ::write(file, bytes.data(), bytes.size()) == std::ssize(bytes) && ::fsync(file) == 0;
  const int reason = is_whole ? 0 : errno;
  ::close(file);
  return {reason, std::generic_category()};
}

}  // namespace elsewhen::platform
