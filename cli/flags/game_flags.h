#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>

#include "elsewhen/game.h"

#include "usage/command.h"

/// The flags that say which game to load, and how to run its cards.

namespace elsewhen::cli {

inline constexpr Flag set_flag{.name = "--set",
                               .value = "KEY=VALUE",
                               .help = "set one of the game's options; may be repeated",
                               .repeats = true};
inline constexpr Flag board_flag{"--board", "MAP",
                                 "play on a map: GraphML, DOT, Tiled or an edge list"};

/// Loads a game, on the map of `--board` if there is one. The map's warnings go to standard error.
/// Throws an Error if `-o` names the map.
std::shared_ptr<const Rulebook> game_from(const Arguments& arguments,
                                          const std::filesystem::path& game, const GameHost& host,
                                          Console& console);

/// `--set`.
Settings settings_from(const Arguments& arguments);

/// The budgets that were asked for, with Lua's `print` going to standard error.
GameHost host_from(const Arguments& arguments, Console& console);

/// `--threads`, or 0 for one a core.
std::size_t threads_from(const Arguments& arguments);

/// For a `GAME or FILE` without `-o`: throws an Error if it is a game, or nothing at all.
void refuse_game_for_file(const std::filesystem::path& file);
/// For one with `-o`: throws an Error with that advice if it is a database.
void refuse_file_for_game(const std::string& game, std::string advice);

}  // namespace elsewhen::cli
