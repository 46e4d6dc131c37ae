#pragma once

#include <cstddef>
#include <cstdint>

#include "elsewhen/moment.h"

namespace elsewhen::ide {

/// What a row of the review stands for.
struct ReviewSpot {
  enum class Kind : std::uint8_t {
    turn,
    move,
    effect,
    change,
    page,  ///< Leads to the rows that are left out, before or after those that are shown.
  };

  Kind kind = Kind::turn;
  Turn turn{};
  /// The move's or the effect's, or the change's tick. A page's is the index among the ChildSpots
  /// at which the rows that are shown begin or end.
  std::size_t number = 0;

  friend bool operator==(const ReviewSpot&, const ReviewSpot&) = default;
};

}  // namespace elsewhen::ide
