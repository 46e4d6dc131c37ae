#pragma once

#include <string>
#include <vector>

#include "elsewhen/map_file.h"

/// The attributes that have a meaning in every format of map, and lists of attributes.

namespace elsewhen {

/// A portal's layer, unless it is the default one.
inline constexpr Key layer_attribute{"elsewhen_layer"};
/// JSON: the stats that the other attributes cannot give exactly, and a `name` that the file can't.
inline constexpr Key exact_attribute{"elsewhen_stats"};
/// JSON: the stats, by name, of the things and all else that is no node or edge.
inline constexpr Key things_attribute{"elsewhen_things"};

/// Of the world: true if `y` grows upwards.
inline constexpr Key y_up_key{"y_up"};
/// Of the world: the tool whose units the positions and sizes are in.
inline constexpr Key drawn_in_key{"drawn_in"};

/// Of a portal: the points, each a list of x and y, that its line passes on the way.
inline constexpr Key bends_key{"bends"};

/// Nil if there is none.
const Value& stat_in(const std::vector<Stat>& stats, const Key& key);
/// With nil it removes the stat.
void set_stat(std::vector<Stat>& stats, const Key& key, const Value& value);
/// Sets a stat that is not there yet.
void offer_stat(std::vector<Stat>& stats, const Key& key, const Value& value);

/// `a>b`, or `layer:a>b` outside the default layer.
std::string usual_portal_name(const EntityId& origin, const EntityId& destination,
                              const Value& layer);

}  // namespace elsewhen
