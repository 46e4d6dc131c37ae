#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "stepwise.h"

namespace elsewhen {

/// A recorded move is read exactly, so that picks which differ only in case stay apart.
enum class Spelling : std::uint8_t { exact, loose };

/// A verdict for each way in which the text reads as this move: none unless it starts with the
/// verb. With `may_stop`, it need not reach the last step.
std::vector<Verdict> read_steps(const MoveRule& move, std::string_view text, Spelling spelling,
                                bool may_stop);

}  // namespace elsewhen
