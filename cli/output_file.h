#pragma once

#include <filesystem>
#include <string_view>

namespace elsewhen::cli {

/// Writes a whole file, or throws an Error and leaves what was there.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace elsewhen::cli
