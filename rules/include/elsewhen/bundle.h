#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace elsewhen {

/// The folder that holds `examples/` and `lualib/`: `../share/elsewhen` from the running program
/// if that has them, or else where find_package() found the engine, or else its source tree.
std::filesystem::path bundle_folder();

/// The names of the bundled games, sorted.
std::vector<std::string> example_names();

}  // namespace elsewhen
