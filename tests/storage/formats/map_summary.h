#pragma once

#include <string>
#include <vector>

#include "elsewhen/map_file.h"

/// Maps as text that a test can spell out.

namespace elsewhen::test {

/// As in `{cost: 1}`. Empty for none.
std::string stats_text(const std::vector<Stat>& stats);

/// Each name with its stats.
std::vector<std::string> nodes_of(const MapFile& map);

/// As in `a>b{cost: 1} b~c`, where `~` leads both ways.
std::string edges_of(const MapFile& map);

/// Reads `m.graphml`, whose root holds the content from line 2 on.
MapFile graphml(const std::string& content);

}  // namespace elsewhen::test
