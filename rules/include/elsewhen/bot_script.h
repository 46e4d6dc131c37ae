#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "elsewhen/dice.h"
#include "elsewhen/game.h"
#include "elsewhen/referee.h"

/// The interpreter of a script bot. See `docs/script-bots.md`, and script_player() for seating one.

namespace elsewhen {

/// A bot's code. It holds all that it needs, so it may outlive the rules that it was found in.
struct BotCode {
  std::string path;  ///< As errors name it.
  std::string text;
  /// The text of a file in the bot's folder, by its path from there.
  std::function<std::optional<std::string>(const std::string& path)> read_beside{};
};

/// The file at `path`, or else the game's own file of that name. Throws an Error that lists the
/// game's bots if there is neither.
BotCode find_bot(const std::filesystem::path& path, const RuleSource& game);

/// The game's own file of that name, whatever the disk holds. Throws as find_bot() does.
BotCode find_stored_bot(const std::filesystem::path& path, const RuleSource& game);

/// A decision that is put to a bot.
struct BotView {
  /// Within Referee::look_as() for the bot's player. Nothing else may use it while the bot runs.
  Referee* referee = nullptr;
  Draw luck;  ///< What the bot's own draws follow from.
};

/// Takes a bot's legal move, and waits for its next decision. None ends the bot.
using BotMover = std::function<std::optional<BotView>(const Decision&)>;

/// Runs a bot in a sandbox of its own until `move` ends it. Throws the Error that the bot fails
/// with, or ErrorKind::stopped if the host stops it.
void run_bot(const BotCode& code, const EntityId& player, const GameHost& host,
             const BotView& first, const BotMover& move);

}  // namespace elsewhen
