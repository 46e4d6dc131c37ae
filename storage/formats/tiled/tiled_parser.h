#pragma once

#include <filesystem>
#include <string>

#include "tiled_element.h"

namespace elsewhen::tiled {

/// The root of a file in XML or JSON, which must be a `map`, a `tileset` or a `template`. Throws
/// `bad_input`, with the line, if it is broken.
Element read_element(const std::filesystem::path& file, const std::string& root);

}  // namespace elsewhen::tiled
