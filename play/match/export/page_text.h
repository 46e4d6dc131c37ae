#pragma once

#include <cstddef>
#include <string>

#include "elsewhen/look.h"

/// What `page/replay.js` shows beside the board. Each takes the world after a move.

namespace elsewhen {

/// The heading of the move at that index of the record.
std::string page_label(const World& world, const Look& look, const TurnRecord& record,
                       std::size_t index);

/// That move's lines in the action review: its effects, each followed by those that it set off.
Value page_lines(const World& world, const Look& look, const TurnRecord& record, std::size_t index);

/// Who is to move, or the result.
std::string page_status(const World& world, const Look& look, Turn turn);

/// The players, with their colours and resources.
Value page_scoreboard(const World& world, const Look& look);

}  // namespace elsewhen
