#pragma once

#include <span>

#include "elsewhen/library_file.h"

namespace elsewhen {

/// Whether they are one seat, or in one team.
bool are_one_side(const PlayedSeat& one, const PlayedSeat& other);

/// Sets the ratings in one game's matches, which come oldest first, by Elo's formula.
void rate(std::span<PlayedMatch> matches);

}  // namespace elsewhen
