#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "elsewhen/stats.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// A rule's `watch`: what wakes it on a subject.
struct Watched {
  /// Throws an Error if `watch` has none of the forms in `docs/living-worlds.md`.
  Watched(const Text& rule, const Value& watch, const std::vector<Text>& when);

  Key awake;  ///< The stat that marks a subject.
  std::vector<Key> stats;
  std::vector<StatName> stats_of_others;
  std::optional<std::int64_t> within;
  Text layer = default_layer;
};

}  // namespace elsewhen
