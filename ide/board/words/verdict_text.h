#pragma once

#include <QString>

#include "ide/frame.h"
#include "ide/offer.h"

/// Moves, costs and refusals in a player's words.

namespace elsewhen::ide {

/// What its button says.
QString title_of(const Frame& frame, const LegalMove& move);

/// What follows the amount: "hours", or "hour" after 1.
QString unit_of(const Frame& frame, const Charge& charge);

/// "3 mana". Empty for no cost.
QString price_of(const Frame& frame, const Cost& cost);

/// "Fortify · 1 mana".
QString with_price(const Frame& frame, const QString& title, const Cost& cost);

/// Why a move or a pick is not legal. Empty if it is.
QString why_not(const Frame& frame, const Verdict& verdict);

}  // namespace elsewhen::ide
