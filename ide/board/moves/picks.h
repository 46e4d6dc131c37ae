#pragma once

#include <optional>

#include "ide/frame.h"

/// Where a pick of a move in steps is offered. One that is neither of these gets a button.

namespace elsewhen::ide {

/// Whether the pick is a place, or a thing on one.
bool is_on_board(const World& world, const Value& pick);

/// The card of a pick that belongs in a hand: a type that the look knows, or a thing off the board.
std::optional<Portrait> card_of(const Frame& frame, const Value& pick);

}  // namespace elsewhen::ide
