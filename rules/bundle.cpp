#include "elsewhen/bundle.h"

#include <algorithm>

#include "elsewhen/platform/process.h"

/// A program that found the engine by find_package() has this, and no other does.
extern "C" [[gnu::weak]] const char* elsewhen_installed_bundle();

namespace elsewhen {

namespace fs = std::filesystem;

fs::path bundle_folder() {
  const fs::path program = platform::program_path();
  fs::path beside = program.parent_path().parent_path() / "share" / "elsewhen";
  if (std::error_code missing; !program.empty() && fs::is_directory(beside / "lualib", missing)) {
    return beside;
  }
  return elsewhen_installed_bundle != nullptr ? elsewhen_installed_bundle() : ELSEWHEN_SOURCE_TREE;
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
