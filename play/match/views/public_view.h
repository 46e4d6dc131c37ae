#pragma once

#include "elsewhen/referee.h"

namespace elsewhen {

/// What all the players see alike, and so what a spectator may see. Where each of them sees a thing
/// or a stand-in for it, there is a stand-in.
World public_view(Referee& referee);

}  // namespace elsewhen
