#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "move_rule.h"

namespace elsewhen {

/// A recorded move is read exactly, so that picks which differ only in case stay apart.
enum class Spelling : std::uint8_t { exact, loose };

/// Whether a text must go on to the last step of a move.
enum class Wholeness : std::uint8_t { required, optional };

/// A verdict for each way in which the text reads as this move: none unless it starts with the
/// verb.
std::vector<Verdict> read_steps(const MoveRule& move, std::string_view text, Spelling spelling,
                                Wholeness wholeness);

}  // namespace elsewhen
