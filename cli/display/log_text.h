#pragma once

#include "console/console.h"
#include "turn_outline.h"

namespace elsewhen::cli {

struct LogStyle {
  bool all = false;           ///< Whether every effect and change is listed, one by one.
  bool whole_set_up = false;  ///< Otherwise its changes are only counted.
  /// Whether it is a viewer's, to whom things appear and disappear.
  bool is_seen = false;
};

void print_turn(Console& console, const TurnOutline& outline, const LogStyle& style);

}  // namespace elsewhen::cli
