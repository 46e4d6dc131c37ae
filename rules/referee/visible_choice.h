#pragma once

#include "elsewhen/referee.h"

namespace elsewhen {

/// Throws an Error that names the card which asked, if a question is open and its player's facade
/// hides every one of its choices. No move could answer it.
void require_visible_choice(Referee& referee);

}  // namespace elsewhen
