#pragma once

#include <optional>

#include "elsewhen/look.h"
#include "elsewhen/look_sheet.h"

/// From a move's choice to what is done on the board, and back.

namespace elsewhen {

Gesture gesture_of(const LookSheet& sheet, const World& world, const Decision& decision);

/// The choice that a move would have for taking the piece to the target, or for clicking on the
/// target, going by the look and the choices that it does have. None if that is not how it is made.
std::optional<Value> choice_for(const LookSheet& sheet, const World& world, const Text& move,
                                const std::vector<Value>& choices,
                                const std::optional<EntityId>& piece, const EntityId& target);

}  // namespace elsewhen
