#include "elsewhen/bundle.h"

#include <algorithm>

namespace elsewhen {

namespace fs = std::filesystem;

fs::path bundle_folder() {
  std::error_code missing;
  const fs::path program = fs::read_symlink("/proc/self/exe", missing);
  fs::path installed = program.parent_path().parent_path() / "share" / "elsewhen";
  return !missing && fs::is_directory(installed, missing) ? installed
                                                          : fs::path(ELSEWHEN_SOURCE_TREE);
}

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(bundle_folder() / "examples", missing)) {
    if (fs::is_regular_file(entry.path() / "game.lua", missing)) {
      names.push_back(entry.path().filename().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace elsewhen
