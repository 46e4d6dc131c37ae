#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "elsewhen/value.h"

/// The parts of a look that are drawn just as the game declares them.

namespace elsewhen {

/// The cells that a piece reaches, as offsets from it.
struct ShapeDiagram {
  /// If so the offsets are axial: (q, r) is drawn at x = q + r / 2, y = r.
  bool is_hexagonal = false;
  std::vector<std::array<int, 2>> cells{};

  friend bool operator==(const ShapeDiagram&, const ShapeDiagram&) = default;
};

/// What a thing stands on, in its colour.
enum class TokenBase : std::uint8_t { none, disc, ring, square };

enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

/// How the portals of a layer are drawn.
struct WireLook {
  enum class Style : std::uint8_t { solid, dashed, arrow };

  std::string layer;  ///< One that ends in `*` stands for all that start so.
  Style style = Style::solid;
  std::string colour{};
};

/// A stat of every player that stays in view.
struct ResourceLook {
  Key stat;
  Value limit{};  ///< A number, the name of a stat of the player or the world, or nil.
  std::string title{};
  std::string art{};
  std::string unit{};  ///< What a sentence calls one of it, where the stat's name is a plural.
};

}  // namespace elsewhen
