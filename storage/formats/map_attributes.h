#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/map_file.h"

/// What the readers and writers of maps share.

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

/// Nil unless all of the text, but for padding, is a finite number with a decimal point or none.
Value number_in(std::string_view text);

/// As decode_text(), unless the file is no UTF-8 and names its encoding after the word `setting`,
/// as in `encoding="GBK"`.
std::string decode_map(std::string_view bytes, std::string_view setting);

/// The words of an HTML label, with a line break for each `<br>` and table row.
std::string text_of_html(std::string_view html);

/// `a>b`, or `layer:a>b` outside the default layer.
std::string usual_portal_name(const EntityId& origin, const EntityId& destination,
                              const Value& layer);

/// The line, from 1, that holds the byte at an offset.
std::size_t line_at(std::string_view text, std::size_t offset);

/// With line 0 it names only the file.
Error broken_map(const std::string& name, std::size_t line, std::string cause,
                 std::string advice = "");

}  // namespace elsewhen
