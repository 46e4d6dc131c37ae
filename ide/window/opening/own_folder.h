#pragma once

#include <filesystem>
#include <string>

#include <QString>

namespace elsewhen::ide {

/// `Elsewhen` in the user's documents: where new games and matches go. It may not exist yet.
std::filesystem::path own_folder();

/// A path in its folder of matches that nothing has yet. Any name will do.
std::filesystem::path new_match_path(const std::string& name);

/// A game's script. A bundled example is copied to own_folder() the first time, so that it can be
/// changed, and its script is that of the copy. Throws an Error if there is no such game.
std::filesystem::path own_script(const std::filesystem::path& game);

/// Makes a game with nothing in it, and returns its folder. Throws an Error if the name is taken.
std::filesystem::path make_empty_game(const QString& name);

}  // namespace elsewhen::ide
