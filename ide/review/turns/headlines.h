#pragma once

#include <vector>

#include <QString>

#include "elsewhen/look.h"
#include "elsewhen/records.h"

namespace elsewhen::ide {

/// A move as its game words it, and the effects that would only say the same again.
struct Headline {
  QString sentence{};
  QString price{};          ///< Empty if nothing was paid.
  std::size_t payment = 0;  ///< The number of the effect that paid, or 0.
  std::size_t echo = 0;     ///< Of the effect that has the move's own sentence, or 0.
};

/// One for each of the turn's moves, or none if the game has a sentence for none of its decisions.
/// `world` is any world of that turn.
std::vector<Headline> headlines_of(const Look& look, const World& world, const TurnRecord& record);

}  // namespace elsewhen::ide
