#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <QPointF>

namespace elsewhen::ide {

/// How far apart joined places are put, in tiles.
inline constexpr double place_spacing = 2.2;

/// For each node, the nodes that it is joined to either way.
using Neighbours = std::vector<std::vector<std::size_t>>;

/// Gives every node a position. Those that have one keep it, and the others keep clear of them.
/// The same graph always gives the same result, at a cost that follows its size.
std::vector<QPointF> lay_out(const Neighbours& graph, std::vector<std::optional<QPointF>> known);

}  // namespace elsewhen::ide
