#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

/// Reading the files of a game, and no others.

namespace elsewhen {

/// Contents by relative path, as in RuleSource::files.
using GameFiles = std::map<std::string, std::string>;

/// None unless `path` is a file that, with all links followed, lies inside the folder. Throws an
/// Error if it is too large.
std::optional<std::string> read_inside(const std::filesystem::path& folder, const std::string& path,
                                       std::size_t most_mebibytes = 16);

/// The same for a file of the shared Lua library.
std::optional<std::string> read_from_library(const std::string& path);

/// For a file that is missing. Throws an Error if Windows or macOS would take another one for it.
void refuse_other_spelling(const std::filesystem::path& folder, const std::string& path);

/// The pictures under the folder's `art/`, by their paths from the folder.
GameFiles read_art(const std::filesystem::path& folder);

/// The scripts under the folder's `bots/`, likewise.
GameFiles read_bots(const std::filesystem::path& folder);

/// A file's content as the rules keep it: text with plain line ends, and a bitmap as it is.
std::string as_kept(const std::string& path, std::string bytes);

/// Throws an Error if the pictures among the files are more than a match should carry.
void check_art(const GameFiles& files);

}  // namespace elsewhen
