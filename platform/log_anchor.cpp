#include "elsewhen/platform/log_anchor.h"

#include <mutex>

#include <fcntl.h>
#include <unistd.h>

namespace elsewhen::platform {

#ifdef F_OFD_SETLK

namespace {

struct ByteRange {
  off_t start = 0;
  off_t length = 0;  ///< 0 reaches to any end.
};

// Where every version of SQLite puts the locks that a connection to a log holds throughout.
constexpr ByteRange shared_bytes{.start = 0x4000'0002, .length = 510};
constexpr ByteRange dead_man_switch{.start = 128, .length = 1};

struct flock lock_on(ByteRange range, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = range.start, .l_len = range.length};
}

void set_lock(int descriptor, ByteRange range, short type) {
  struct flock lock = lock_on(range, type);
  ::fcntl(descriptor, F_OFD_SETLK, &lock);
}

bool close_unless_locked(int descriptor) {
  struct flock lock = lock_on({}, F_WRLCK);
  if (::fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK) {
    return false;
  }
  ::close(descriptor);
  return true;
}

/// One for the process, as the locks are that it spares.
struct SpentDescriptors {
  std::mutex mutex;
  std::vector<int> all;
};

SpentDescriptors& spent() {
  // Never destroyed, since a file may be closed by the destructor of a static object.
  static auto* const descriptors = new SpentDescriptors();
  return *descriptors;
}

}  // namespace

// A file system that refuses these locks leaves the log as safe as SQLite alone makes it.
LogAnchor::LogAnchor(const std::filesystem::path& file) {
  for (const auto& [suffix, range] : {std::pair("", shared_bytes), {"-shm", dead_man_switch}}) {
    const int descriptor =
        ::open((file.string() + suffix).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor >= 0) {
      descriptors_.push_back(descriptor);
      set_lock(descriptor, range, F_RDLCK);
    }
  }
}

LogAnchor::~LogAnchor() {
  const std::scoped_lock lock(spent().mutex);
  for (const int descriptor : descriptors_) {
    set_lock(descriptor, {}, F_UNLCK);
    spent().all.push_back(descriptor);
  }
}

void LogAnchor::close_spent_descriptors() noexcept {
  const std::scoped_lock lock(spent().mutex);
  std::erase_if(spent().all, close_unless_locked);
}

#else

LogAnchor::LogAnchor(const std::filesystem::path& /*file*/) {}
LogAnchor::~LogAnchor() = default;
void LogAnchor::close_spent_descriptors() noexcept {}

#endif

}  // namespace elsewhen::platform
