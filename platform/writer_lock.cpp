#include "elsewhen/platform/writer_lock.h"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "elsewhen/error.h"

namespace elsewhen::platform {
namespace {

Error refusal(int reason, const std::string& label) {
  if (reason == EWOULDBLOCK) {
    return {ErrorKind::storage,
            "another writer has the file open",
            {.where = label, .advice = "Wait for it to finish. The file can be read meanwhile."}};
  }
  return {ErrorKind::storage,
          fmt::format("the file cannot be written ({})", std::generic_category().message(reason)),
          {.where = label, .advice = "Check that its folder exists and may be written."}};
}

}  // namespace

WriterLock::WriterLock(const std::filesystem::path& file, const std::string& label)
    : path_(file.string() + "-lock") {
  constexpr mode_t everyone = 0666;
  while (true) {
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, everyone);
    if (descriptor_ < 0) {
      throw refusal(errno, label);
    }
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      const int reason = errno;
      ::close(descriptor_);
      throw refusal(reason, label);
    }
    if (is_current()) {
      return;
    }
    // The writer before us removed the lock file between our opening and our locking it.
    ::close(descriptor_);
  }
}

WriterLock::~WriterLock() {
  // Ours is always empty. One with content is somebody's own file that happens to have the name.
  if (std::error_code gone; is_current() && std::filesystem::file_size(path_, gone) == 0) {
    ::unlink(path_.c_str());
  }
  ::close(descriptor_);
}

bool WriterLock::is_current() const {
  struct stat held {};
  struct stat named {};
  return ::fstat(descriptor_, &held) == 0 && ::stat(path_.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

}  // namespace elsewhen::platform
