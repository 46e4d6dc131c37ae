#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "elsewhen/paths.h"

/// Questions about one layer as a whole, answered by Boost.Graph. Each covers the entities that
/// components() covers, and the portals between them that are open. Ties go by names.

namespace elsewhen {

struct SpanningTree {
  std::vector<EntityId> portals;  ///< In natural order.
  double cost = 0;
};

/// The cheapest portals that join each component, whichever way they point.
SpanningTree spanning_tree(const World& world, const Terrain& terrain = {});

struct Flow {
  double amount = 0;
  std::map<EntityId, double> portals;  ///< What each carries, if anything.
  /// The full portals nearest the source whose closing would stop it all, in natural order.
  std::vector<EntityId> cut;
};

/// The terrain's cost is each portal's capacity. Throws an Error if the two are the same.
Flow maximum_flow(const World& world, const EntityId& source, const EntityId& sink,
                  const Terrain& terrain = {});

enum class Centrality : std::uint8_t {
  /// For each pair of others, the share of the cheapest paths between them that pass through it.
  betweenness,
  /// The sum of 1 / cost over all that it can reach.
  closeness,
  /// How many portals leave it.
  degree,
};

/// Throws an Error for a portal that costs nothing, unless it is by degree.
std::map<EntityId, double> centrality(const World& world, Centrality measure,
                                      const Terrain& terrain = {});

struct Ordering {
  /// Every portal leads from an earlier to a later one. Of all such orders, it is the first by
  /// names. Empty if there is a cycle.
  std::vector<EntityId> entities;
  std::vector<EntityId> cycle;  ///< Each leads to the next, and the last to the first.
};

/// It covers only the entities that have a portal in the layer.
Ordering topological_order(const World& world, const Terrain& terrain = {});

}  // namespace elsewhen
