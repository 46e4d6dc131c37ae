#pragma once

#include "elsewhen/text.h"

/// The cards that the engine's own effects name. Such an effect has no `source`. Match files hold
/// these names, so they never change.

namespace elsewhen::engine_cards {

/// Records the open questions. Its parent asked the first.
inline constexpr Text ask{"ask"};
inline constexpr Text cancel_plan{"cancel_plan"};
/// A designer's edit.
inline constexpr Text edit{"edit"};
inline constexpr Text follow_plan{"follow_plan"};
/// Passes play on at the end of a turn.
inline constexpr Text next_player{"next_player"};
/// Gives a tick to a decision that changed nothing.
inline constexpr Text no_change{"no_change"};
/// Takes a move's cost.
inline constexpr Text pay{"pay"};
/// Records what a card read of another time.
inline constexpr Text read{"read"};
/// Opens all the seals.
inline constexpr Text reveal{"reveal"};
inline constexpr Text seal{"seal"};
/// Takes the mark off a sleeping rule that has had its go.
inline constexpr Text wake{"wake"};

}  // namespace elsewhen::engine_cards
