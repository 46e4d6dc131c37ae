#pragma once

#include <filesystem>

#include "elsewhen/match.h"
#include "elsewhen/seating.h"

namespace elsewhen {

/// A bot in Lua: see `docs/script-bots.md`. Each seat that it is asked for gets an interpreter and
/// a thread of its own, which end with the last copy of the chooser. The host's functions are
/// called on those threads, while the caller waits.
///
/// A bot that fails forfeits, and `seating.warn` is told why. An interruption is no failure of
/// the bot, and is thrown on. The script is looked for as `path` gives it and then among the game's
/// files, so a missing one is an Error at the first decision.
Chooser script_player(const std::filesystem::path& path, const Seating& seating = {});

/// The same, but the script is looked for among the game's files alone.
Chooser stored_script_player(const std::filesystem::path& path, const Seating& seating = {});

}  // namespace elsewhen
