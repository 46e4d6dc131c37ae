#include "faulty_disk.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <sqlite3.h>
#include <sys/stat.h>

#include "support/files.h"

namespace elsewhen::test {
namespace {

using Operation = FaultyDisk::Operation;
using Outcome = FaultyDisk::Outcome;

/// Without bytes, it cuts the file off at the offset.
struct Write {
  std::size_t offset = 0;
  std::optional<std::string> bytes{};

  void apply_to(std::string& content) const {
    content.resize(bytes ? std::max(content.size(), offset + bytes->size()) : offset);
    if (bytes) {
      content.replace(offset, bytes->size(), *bytes);
    }
  }
};

struct Medium {
  std::string synced{};
  std::vector<Write> unsynced{};
};

/// A file keeps it when it is renamed.
ino_t number_of(const std::filesystem::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

struct FaultyDisk::State {
  FaultyDisk* disk;
  sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
  sqlite3_vfs own = *real;
  std::recursive_mutex mutex{};
  std::map<ino_t, Medium> media{};
};

namespace {

/// The real layer's file lies right behind it.
struct File {
  sqlite3_file base;
  FaultyDisk::State* state;
  ino_t number;

  static File& of(sqlite3_file* file) { return *reinterpret_cast<File*>(file); }
  sqlite3_file* real() { return reinterpret_cast<sqlite3_file*>(this + 1); }

  /// Runs the real operation, unless the disk decides otherwise.
  template <typename Work>
  int attempt(Operation operation, int failure, const Work& work) {
    const std::scoped_lock lock(state->mutex);
    const Outcome outcome = state->disk->decide(operation);
    if (outcome == Outcome::works) {
      return work(state->media[number]);
    }
    errno = outcome == Outcome::full ? ENOSPC : EIO;
    return outcome == Outcome::full ? SQLITE_FULL : failure;
  }
};

template <auto Method, typename... Arguments>
auto passed_on(sqlite3_file* file, Arguments... arguments) {
  sqlite3_file* real = File::of(file).real();
  return (real->pMethods->*Method)(real, arguments...);
}

using Methods = sqlite3_io_methods;

int read_file(sqlite3_file* file, void* bytes, int count, sqlite3_int64 offset) {
  return File::of(file).attempt(Operation::read, SQLITE_IOERR_READ, [&](Medium&) {
    return passed_on<&Methods::xRead>(file, bytes, count, offset);
  });
}

int write_file(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
  sqlite3_int64 size = 0;
  passed_on<&Methods::xFileSize>(file, &size);
  const Operation operation = offset + count > size ? Operation::grow : Operation::overwrite;
  const int status = File::of(file).attempt(operation, SQLITE_IOERR_WRITE, [&](Medium& medium) {
    constexpr sqlite3_int64 sector = 512;
    for (sqlite3_int64 at = offset; at < offset + count; at = (at / sector + 1) * sector) {
      const sqlite3_int64 end = std::min((at / sector + 1) * sector, offset + count);
      medium.unsynced.push_back({static_cast<std::size_t>(at),
                                 std::string(static_cast<const char*>(bytes) + (at - offset),
                                             static_cast<std::size_t>(end - at))});
    }
    return passed_on<&Methods::xWrite>(file, bytes, count, offset);
  });
  if (status != SQLITE_OK && count > 1) {
    const int reason = errno;
    passed_on<&Methods::xWrite>(file, bytes, count / 2, offset);
    errno = reason;
  }
  return status;
}

int truncate_file(sqlite3_file* file, sqlite3_int64 size) {
  return File::of(file).attempt(Operation::truncate, SQLITE_IOERR_TRUNCATE, [&](Medium& medium) {
    medium.unsynced.push_back({static_cast<std::size_t>(size)});
    return passed_on<&Methods::xTruncate>(file, size);
  });
}

/// The real disk need not be waited for.
int sync_file(sqlite3_file* file, int /*flags*/) {
  return File::of(file).attempt(Operation::sync, SQLITE_IOERR_FSYNC, [](Medium& medium) {
    for (const Write& write : std::exchange(medium.unsynced, {})) {
      write.apply_to(medium.synced);
    }
    return SQLITE_OK;
  });
}

const Methods methods{.iVersion = 2,
                      .xClose = passed_on<&Methods::xClose>,
                      .xRead = read_file,
                      .xWrite = write_file,
                      .xTruncate = truncate_file,
                      .xSync = sync_file,
                      .xFileSize = passed_on<&Methods::xFileSize>,
                      .xLock = passed_on<&Methods::xLock>,
                      .xUnlock = passed_on<&Methods::xUnlock>,
                      .xCheckReservedLock = passed_on<&Methods::xCheckReservedLock>,
                      .xFileControl = passed_on<&Methods::xFileControl>,
                      .xSectorSize = passed_on<&Methods::xSectorSize>,
                      .xDeviceCharacteristics = passed_on<&Methods::xDeviceCharacteristics>,
                      .xShmMap = passed_on<&Methods::xShmMap>,
                      .xShmLock = passed_on<&Methods::xShmLock>,
                      .xShmBarrier = passed_on<&Methods::xShmBarrier>,
                      .xShmUnmap = passed_on<&Methods::xShmUnmap>};

int open_file(sqlite3_vfs* layer, const char* name, sqlite3_file* opened, int flags,
              int* flags_given) {
  auto& state = *static_cast<FaultyDisk::State*>(layer->pAppData);
  const std::scoped_lock lock(state.mutex);
  const bool is_new = name == nullptr || number_of(name) == 0;
  File& file = File::of(opened);
  const int status = state.real->xOpen(state.real, name, file.real(), flags, flags_given);
  file.base.pMethods = file.real()->pMethods != nullptr ? &methods : nullptr;
  file.state = &state;
  file.number = name != nullptr ? number_of(name) : 0;
  if (is_new || !state.media.contains(file.number)) {
    state.media[file.number] = {.synced = is_new ? "" : bytes_of(name)};
  }
  return status;
}

}  // namespace

FaultyDisk::FaultyDisk() : state_(new State{this}) {
  state_->own.szOsFile += static_cast<int>(sizeof(File));
  state_->own.zName = "faulty";
  state_->own.pAppData = state_.get();
  state_->own.xOpen = open_file;
  sqlite3_vfs_register(&state_->own, 1);
}

FaultyDisk::~FaultyDisk() {
  sqlite3_vfs_unregister(&state_->own);
  sqlite3_vfs_register(state_->real, 1);
}

void FaultyDisk::cut_power(const std::filesystem::path& folder,
                           const std::filesystem::path& remains, std::mt19937_64& dice) const {
  const std::scoped_lock lock(state_->mutex);
  for (const std::string& name : files_in(folder)) {
    const auto medium = state_->media.find(number_of(folder / name));
    if (medium == state_->media.end() || name.ends_with("-shm") || name.ends_with("-lock")) {
      continue;
    }
    constexpr std::array<std::uint64_t, 4> percentages_kept{0, 50, 98, 100};
    const std::uint64_t kept = percentages_kept.at(dice() % percentages_kept.size());
    std::string content = medium->second.synced;
    for (const Write& write : medium->second.unsynced) {
      if (dice() % 100 < kept) {
        write.apply_to(content);
      }
    }
    std::ofstream(remains / name, std::ios::binary) << content;
  }
}

}  // namespace elsewhen::test
