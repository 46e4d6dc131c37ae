#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <QString>

namespace elsewhen::ide {

/// The bytes of files, by their paths in a game.
using Files = std::map<std::string, std::string>;

/// Of a picture that can be drawn. Empty if it is of a sort that a game's folder cannot hold. It
/// goes by content, as the engine tells pictures from text by their names, and people misname
/// files.
std::string extension_for(const std::string& picture);

/// The path under `art/` for a picture that would like to be called `name`: the one at which the
/// game has that very picture, or else a plain one that nothing in the game or its folder has.
std::string art_path(const QString& name, const std::string& picture, const Files& game,
                     const std::optional<std::filesystem::path>& folder);

}  // namespace elsewhen::ide
