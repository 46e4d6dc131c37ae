#pragma once

#include "ide/frame.h"

namespace elsewhen::ide {

/// Whether the game needs room beside its board, for resources, a hand or the steps of its moves.
bool is_played_at_a_table(const GameInfo& game);

}  // namespace elsewhen::ide
