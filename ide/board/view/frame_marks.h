#pragma once

#include <cstddef>
#include <vector>

#include "ide/board_marks.h"
#include "ide/frame.h"

/// What a turn's records give a board to light up.

namespace elsewhen::ide {

/// The places that the turn's latest decision has touched so far.
std::vector<EntityId> last_move_of(const Frame& frame);

/// Fills in `changed` and `trails` from an effect of the frame's turn.
void mark_effect(const Frame& frame, std::size_t effect, BoardMarks& marks);

}  // namespace elsewhen::ide
