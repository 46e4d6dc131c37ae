#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board_map.h"

/// Graphs as their authors drew them: where the places are, and their boxes, colours and bends.

namespace elsewhen::ide {

/// For each of a map's places, if it has one.
using Points = std::vector<std::optional<QPointF>>;

QPolygonF known_among(const Points& points);

/// Reads a way's label, colour and bends. These are in the units of the places' `x` and `y`.
void read_drawing(const World& world, BoardMap::Way& way);

/// Whether two portals that go opposite ways can be drawn as one line.
bool look_alike(const BoardMap::Way& one, const BoardMap::Way& other);

/// Gives the places their boxes, and brings points and bends to the map's units: a usual box is one
/// high, and dots are about as far apart as those that are laid out.
void fit_sketch(const World& world, BoardMap& map, Points& points);

/// A hash of the stats of a place or a portal that these read.
std::size_t drawing_signature(const World& world, const EntityId& entity);

/// `#rrggbb` from the stats that Graphviz has for it, or empty.
std::string authors_colour(const World& world, const EntityId& entity);

}  // namespace elsewhen::ide
