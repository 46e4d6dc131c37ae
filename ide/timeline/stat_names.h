#pragma once

#include <cstdint>
#include <vector>

#include <QString>

#include "ide/frame.h"

/// Which stats the chart and the calendar offer, and what they call them.

namespace elsewhen::ide {

enum class StatKinds : std::uint8_t { numbers, all };

/// `entity.key`.
QString name_of(const StatName& stat);
/// An entity's stats, without its kind, its type and the engine's own bookkeeping.
std::vector<StatName> stats_of(const World& world, const EntityId& entity, StatKinds kinds);
/// Those of the world and the players.
std::vector<StatName> common_stats(const World& world, StatKinds kinds);
/// Those that the game's look names, or else the common ones.
std::vector<StatName> starting_stats(const Frame& frame, StatKinds kinds);

}  // namespace elsewhen::ide
