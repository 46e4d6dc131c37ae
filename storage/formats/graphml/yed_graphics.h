#pragma once

#include <vector>

#include <pugixml.hpp>

#include "elsewhen/map_file.h"

namespace elsewhen {

/// Adds what yEd's drawing says in one `data` element of a node or an edge: `x`, `y`, `width`,
/// `height`, `label`, `colour`, `shape` and `bends`.
void read_yed_graphics(const pugi::xml_node& data, std::vector<Stat>& stats);

/// Where an edge does not leave from the middle of a node, that point joins its `bends`.
void add_yed_ports(const pugi::xml_node& element, const MapFile& map, MapFile::Edge& edge);

}  // namespace elsewhen
