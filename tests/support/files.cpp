#include "support/files.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

namespace elsewhen::test {

ScratchFolder::ScratchFolder() {
  std::random_device entropy;
  while (path_.empty() || !std::filesystem::create_directory(path_)) {
    path_ = std::filesystem::temp_directory_path() / ("elsewhen-test-" + std::to_string(entropy()));
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string bytes_of(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> files_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

std::filesystem::path checkout() {
  return ELSEWHEN_CHECKOUT;
}

std::optional<std::filesystem::path> outside_data() {
  std::filesystem::path folder = checkout().parent_path() / "shared" / "data";
  if (!std::filesystem::is_directory(folder)) {
    return std::nullopt;
  }
  return folder;
}

}  // namespace elsewhen::test
