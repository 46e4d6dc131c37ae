#pragma once

#include "elsewhen/world.h"

#include "console/console.h"

namespace elsewhen::cli {

struct ListingStyle {
  bool all = false;  ///< Otherwise long lists are cut short, and the engine's own stats left out.
  /// Whether the places have been drawn, so that those which are alike may share a line.
  bool has_board = false;
};

/// The stats of each entity, by kind.
void print_entities(Console& console, const World& world, const ListingStyle& style);

}  // namespace elsewhen::cli
