#pragma once

#include "elsewhen/history.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// A stat at a moment, from the history's index and without loading a world. Nil if it is missing.
inline Value stored_stat(const History& history, const Moment& at, const StatName& stat) {
  const auto values = history.values(at, stat.entity, stat.key, at.turn);
  return values.empty() ? nil : values.back().second;
}

}  // namespace elsewhen
