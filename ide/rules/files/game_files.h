#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "elsewhen/rule_source.h"

/// The files of a game that can be edited as text. A `file` is a path inside the game.

namespace elsewhen::ide {

/// Text by file.
using CodeFiles = std::map<std::string, std::string>;

/// Whether it is one that `game.data` reads.
bool is_data_file(const std::string& file);
/// Whether it is the entry, other Lua or data.
bool is_editable(const RuleSource& source, const std::string& file);

// These use the disk, so they are for jobs. They throw an Error if a file cannot be read or
// written.

/// None if the folder has no such file.
std::optional<std::string> read_game_file(const std::filesystem::path& folder,
                                          const std::string& file);
/// The file keeps its kind of line ends, and stays whole until the new text is.
void rewrite_game_file(const std::filesystem::path& path, const std::string& text);

/// Adds the modules and data that `files` need, that `known` lacks and that lie in the folder.
void add_required_modules(CodeFiles& files, const RuleSource& known,
                          const std::filesystem::path& folder);

}  // namespace elsewhen::ide
