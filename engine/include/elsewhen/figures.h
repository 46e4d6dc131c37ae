#pragma once

#include <string_view>

#include "elsewhen/text.h"

/// Where a match keeps the figures that its game declares. Match files hold these names.

namespace elsewhen {

/// Of the world: a map from each figure's name to its description.
inline constexpr Key figures_key{"_figures"};

/// With a figure's name after it: a number, of a player or of the world.
inline constexpr std::string_view figure_prefix = "_figure:";

inline Key figure_key(const Text& figure) {
  return std::string(figure_prefix) + figure.str();
}

}  // namespace elsewhen
