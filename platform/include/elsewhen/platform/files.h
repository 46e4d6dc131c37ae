#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace elsewhen::platform {

/// A new temporary folder that only its owner can enter. It goes with all that it holds.
class ScratchFolder {
public:
  /// Throws a `storage` Error if none can be made.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
};

/// Only then does a new name in it survive a power cut. Not every file system can.
void sync_folder(const std::filesystem::path& folder);

bool may_write(const std::filesystem::path& path);

/// Makes a file anew, and has all of it on disk. Nobody else can open it, even meanwhile.
std::error_code write_privately(const std::filesystem::path& path, std::string_view bytes);

}  // namespace elsewhen::platform
