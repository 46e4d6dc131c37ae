#pragma once

#include <filesystem>
#include <string_view>

namespace elsewhen::ide {

/// Writes a file that the user has named. What was there stays whole until the new text is. Throws
/// an Error if it cannot be written, or would take the place of a database such as a match. Any
/// thread may call it.
void save_export(const std::filesystem::path& file, std::string_view text);

}  // namespace elsewhen::ide
