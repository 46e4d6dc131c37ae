#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "elsewhen/match.h"
#include "elsewhen/seating.h"

namespace elsewhen {

/// Bots with a read-only match of their own to think at, so that whoever writes the file stays free
/// meanwhile. One thread at a time may use it.
class BotBench {
public:
  struct Bot {
    std::string name;
    /// If not, the name came with a game or a match file: see player_named_by_game().
    bool is_the_users = false;

    friend bool operator==(const Bot&, const Bot&) = default;
  };

  /// The file is opened at the first choose().
  BotBench(std::filesystem::path file, Seating seating);

  /// The notation of the bot's move. None if the player may not decide at that moment. Throws
  /// what the bot throws, which then starts afresh.
  std::optional<std::string> choose(const Moment& at, const EntityId& player, const Bot& bot);
  /// The player's next move is by a bot that is made anew, and so reads its script again.
  void vacate(const EntityId& player) { seated_.erase(player); }

private:
  struct Seated {
    Bot bot;
    Chooser choose;
  };

  std::filesystem::path file_;
  Seating seating_;
  std::optional<Match> match_;
  std::map<EntityId, Seated> seated_;
};

}  // namespace elsewhen
