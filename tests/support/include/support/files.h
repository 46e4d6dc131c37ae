#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace elsewhen::test {

/// A new, empty folder that is removed with all it holds.
class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file, making its folders, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
  std::filesystem::path path_;
};

std::string bytes_of(const std::filesystem::path& file);

/// The names in a folder, sorted.
std::vector<std::string> files_in(const std::filesystem::path& folder);

/// The root of the source tree.
std::filesystem::path checkout();

/// Other people's sample files, in `../shared/data`. Tests that need them skip where it is absent.
std::optional<std::filesystem::path> outside_data();

}  // namespace elsewhen::test
