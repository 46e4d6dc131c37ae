#pragma once

#include <string_view>

#include "move_finder.h"
#include "step_reader.h"

namespace elsewhen {

/// The move that a piece of text means among a player's, or the reason why there is none.
Verdict read_move(const MoveFinder& finder, std::string_view text,
                  Wholeness wholeness = Wholeness::required);

}  // namespace elsewhen
