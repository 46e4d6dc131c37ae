#pragma once

#include "elsewhen/world.h"

#include "console.h"

namespace elsewhen::cli {

/// The stats of each entity, by kind. Unless `all` are wanted, long lists are cut short, and if the
/// places have been drawn `on_board`, those that are alike share a line.
void print_entities(Console& console, const World& world, bool on_board, bool all);

}  // namespace elsewhen::cli
