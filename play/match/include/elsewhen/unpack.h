#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "elsewhen/rule_source.h"

/// Putting the files that a match keeps on disk. Their paths may come from anyone.

namespace elsewhen {

/// Adds files, by relative path, to a folder: all of them or none. Throws an Error if one exists
/// already, is hidden, or would lie outside the folder, by its path or through a link.
void add_files(const std::map<std::string, std::string>& files,
               const std::filesystem::path& folder);

/// Writes a game's files into a folder that is new or empty, or throws an Error and writes none.
/// A game that was a lone script gains a `game.lua` that requires it.
void unpack_game(const RuleSource& game, const std::filesystem::path& folder);

}  // namespace elsewhen
