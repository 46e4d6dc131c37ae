#pragma once

#include <cstddef>
#include <cstdint>

#include "elsewhen/card.h"

namespace elsewhen::ide {

/// Something on the table of rules that can be pointed at. It goes by names, so it outlives edits.
struct Spot {
  enum class Part : std::uint8_t {
    none,
    rule,
    deck,
    card,
    stock_card,
    modifier,  ///< The card that a modifier has in place of actions. It cannot leave its rule.
  };

  Part part = Part::none;
  Text rule{};
  CardKind kind = CardKind::action;
  /// A card's place in its deck. For a deck: the gap before that place.
  std::size_t index = 0;
  Text card{};

  bool is(Part wanted) const { return part == wanted; }
  bool is_card() const { return is(Part::card) || is(Part::stock_card); }
  bool has_face() const { return is_card() || is(Part::modifier); }

  friend bool operator==(const Spot&, const Spot&) = default;
};

}  // namespace elsewhen::ide
