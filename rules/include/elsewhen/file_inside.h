#pragma once

#include <filesystem>
#include <optional>

namespace elsewhen {

/// Where `path` leads from `folder` with all links followed, if that is a plain file inside the
/// folder. Every path that comes from a game or a match file goes through here.
std::optional<std::filesystem::path> file_inside(const std::filesystem::path& folder,
                                                 const std::filesystem::path& path);

/// The same, but it throws an Error that names `path` if there is none.
std::filesystem::path require_file_inside(const std::filesystem::path& folder,
                                          const std::filesystem::path& path);

}  // namespace elsewhen
