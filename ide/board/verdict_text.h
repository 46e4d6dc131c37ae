#pragma once

#include <QColor>
#include <QString>

#include "ide/frame.h"
#include "ide/offer.h"

/// Costs and refusals in a player's words.

namespace elsewhen::ide {

/// The ground of a price that cannot be paid, in either theme.
inline constexpr QColor too_dear_colour{0xC6, 0x28, 0x28};

QString capitalised(const QString& text);

/// As a sentence calls it, and the same with a capital.
QString title_of(const Frame& frame, const EntityId& entity);
QString name_of(const Frame& frame, const EntityId& entity);

/// What its button says.
QString title_of(const Frame& frame, const LegalMove& move);

/// Whether players are choosing at once.
bool is_sealing(const World& world);

/// "3 mana". Empty for no cost.
QString price_of(const Frame& frame, const Cost& cost);

/// "Fortify · 1 mana".
QString with_price(const Frame& frame, const QString& title, const Cost& cost);

/// Why a move or a pick is not legal. Empty if it is.
QString why_not(const Frame& frame, const Verdict& verdict);

}  // namespace elsewhen::ide
