#pragma once

#include "elsewhen/referee.h"

namespace elsewhen {

/// Runs the plan's steps of this turn as one step of play, or cancels it.
void follow_plan(Referee& referee, const EntityId& plan);

}  // namespace elsewhen
