#pragma once

#include "answer.h"

/// How a stat came by its value. These run the engine, so they are for jobs. `game` is the one that
/// is on show, which may be a later version than the one that answers.

namespace elsewhen::ide {

Answer answer_why(Match& match, const Moment& at, const StatName& stat, const GameInfo& game);

/// By what the viewer saw: it leads to the last time that they saw the value change.
Answer answer_why_as(Match& match, const Moment& at, const StatName& stat, const GameInfo& game,
                     const EntityId& viewer);

}  // namespace elsewhen::ide
