#pragma once

#include <cstddef>
#include <vector>

#include "elsewhen/journal.h"

#include "agenda.h"

/// Which subjects of the rules that sleep are awake. See `docs/living-worlds.md`.

namespace elsewhen {

/// The entities on which a rule of the world's phase has its go, in natural order.
std::vector<EntityId> subjects_due(const Rule& rule, const World& world);

/// Marks the subjects that the present turn's changes wake, from the one at index `first` on.
void wake_watchers(Journal& journal, const Agenda& agenda, std::size_t first);

}  // namespace elsewhen
