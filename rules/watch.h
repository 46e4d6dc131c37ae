#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "elsewhen/journal.h"
#include "elsewhen/stats.h"

namespace elsewhen {

class Agenda;
struct Rule;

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

/// The entities on which a rule of the world's phase has its go, in natural order.
std::vector<EntityId> subjects_due(const Rule& rule, const World& world);

/// Marks the subjects that the present turn's changes wake, from the one at index `first` on.
void wake_watchers(Journal& journal, const Agenda& agenda, std::size_t first);

}  // namespace elsewhen
