#pragma once

#include <cstdint>
#include <vector>

#include "elsewhen/world.h"

/// Straight lines over the places that have a whole `x` and `y`, whatever their portals. The piece
/// on a place is the first of its contents. A line starts from such a place, or from a thing
/// in one. Each function throws an Error if it does not, or if it meets a square that several
/// places share.

namespace elsewhen {

/// From one square of a line to the next. It is never (0, 0).
struct Direction {
  std::int64_t dx = 0;
  std::int64_t dy = 0;
};

/// Where something that slides from a square comes to rest. The pointers are valid until the world
/// changes.
struct Slide {
  const EntityId* place = nullptr;    ///< The last empty place, or else the one it started from.
  const EntityId* blocker = nullptr;  ///< The piece that stopped it. Null at the grid's edge.
  std::int64_t steps = 0;
};

Slide slide(const World& world, const EntityId& start, Direction direction);
/// Pieces do not stop it, but a place does whose stat `blocking` is true. That is the blocker.
Slide slide(const World& world, const EntityId& start, Direction direction, const Key& blocking);

/// The places from the start to the grid's edge, without the start.
std::vector<EntityId> ray(const World& world, const EntityId& start, Direction direction);

/// The length of the longest unbroken row, column or diagonal through a piece, of pieces whose stat
/// `key` equals its own. Through a place, it is the line of places with such a stat.
std::int64_t longest_line(const World& world, const EntityId& through, const Key& key);

}  // namespace elsewhen
