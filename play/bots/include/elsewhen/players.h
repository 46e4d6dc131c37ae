#pragma once

#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// Picks any legal move, as Referee::random_move() does. Its pick follows from the seed, the turn
/// and the decisions so far in it, so a run in pieces goes as a whole one does. It has dice of its
/// own.
Chooser random_player();

/// The player of that name. Throws an Error that lists the names.
Chooser player_named(const std::string& name);

/// Seats players by name, in seat order. One name takes every seat, and no name seats `random`.
/// Throws an Error for an unknown name, or for any other number of names than `seats`.
Chooser seat_players(const std::vector<std::string>& names, std::size_t seats);

}  // namespace elsewhen
