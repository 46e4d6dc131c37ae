#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "elsewhen/guest.h"
#include "elsewhen/seating.h"

namespace elsewhen::net {

/// Plays the guest's seat by a bot of player_named(), until the match has finished. The bot thinks
/// here, from what the guest sees: `game` is as in MatchCopy::Plan. Only `random` needs no rules.
/// Where the bot fails, `seating.warn` is told and the move is made at random. Throws an Error
/// for a spectator, if the bot lacks the rules, and as a Guest does.
void play_by_bot(Guest& guest, const std::string& bot, const Seating& seating = {},
                 const std::optional<std::filesystem::path>& game = std::nullopt);

}  // namespace elsewhen::net
