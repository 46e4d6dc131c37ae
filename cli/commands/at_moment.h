#pragma once

#include "elsewhen/look.h"
#include "elsewhen/match.h"

/// What commands need of a match at whichever moment they are given.

namespace elsewhen::cli {

/// The moment, or the end of the set-up if it is inside it: where the players have their seats.
Moment after_set_up(const Match& match, const Moment& at);

/// The plain look, if the rules do not load here: the records can be shown all the same.
Look look_at(Match& match, const Moment& at);

}  // namespace elsewhen::cli
