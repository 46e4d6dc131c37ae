#pragma once

#include "elsewhen/viewpoint.h"

namespace elsewhen::ide {

/// As turn_as(), but with true ticks that a cursor can be sent to.
///
/// The passing of play belongs to a turn's last step, be that one hidden or not. So no cursor stops
/// between the last step that the viewer saw and the passing: what it showed there would tell.
SeenTurn seen_turn(Match& match, const Moment& up_to, const EntityId& viewer);

}  // namespace elsewhen::ide
