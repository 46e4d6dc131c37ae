#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "elsewhen/stats.h"
#include "elsewhen/world.h"

/// Graph questions about the live world, answered by Boost.Graph through `world_graph.h`. Nothing
/// is cached, so an answer always reflects the portals as they are now. The callbacks must not
/// change the world.

namespace elsewhen {

/// The part of the world that a search may use.
struct Terrain {
  Text layer = default_layer;
  /// Places that may not be entered. A search may still start from one.
  std::function<bool(const EntityId& place)> forbidden{};
  /// What it costs to pass a portal: not negative, or none if it is shut. Without it, 1.
  std::function<std::optional<double>(const EntityId& portal)> cost{};
};

struct Path {
  std::vector<EntityId> places;  ///< From the start to the goal, with both.
  std::vector<EntityId> portals;
  double cost = 0;
};

/// A bound that the cost from one place to another is never below.
using Estimate = std::function<double(const EntityId& from, const EntityId& to)>;

/// The cheapest path, by A* if there is an estimate. Of equally cheap paths it is the one with the
/// fewest steps, and then the first by the names of its places, whatever the estimate.
std::optional<Path> shortest_path(const World& world, const EntityId& start, const EntityId& goal,
                                  const Terrain& terrain = {}, const Estimate& estimate = {});

/// All that can be reached from `start` at a cost of at most `within`, `start` included.
std::vector<EntityId> reachable(const World& world, const EntityId& start,
                                const Terrain& terrain = {},
                                std::optional<double> within = std::nullopt);

/// The groups that portals join, whichever way they point, ordered by their first names. They
/// cover every place that is not forbidden, and any other entity with a portal in the layer.
std::vector<std::vector<EntityId>> components(const World& world, const Terrain& terrain = {});

}  // namespace elsewhen
