#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace elsewhen {

/// The folder that holds `examples/` and `lualib/`: `../share/elsewhen` from the running program
/// if that exists, or else the source tree that the library was built from.
std::filesystem::path bundle_folder();

/// The names of the bundled games, sorted.
std::vector<std::string> example_names();

}  // namespace elsewhen
