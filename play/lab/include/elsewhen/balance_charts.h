#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "elsewhen/balance_report.h"

/// A report as charts, laid out once for the HTML page and the IDE to draw.

namespace elsewhen {

/// In pixels from a chart's top left.
struct ChartPoint {
  double x = 0;
  double y = 0;
};

struct ChartMark {
  enum class Shape : std::uint8_t {
    area,  ///< A filled polygon.
    line,
    dot,
    /// Text, with the middle of its left edge, its centre or that of its right edge at the point.
    text_from,
    text_at,
    text_to,
  };

  /// Whoever draws chooses the colours.
  enum class Ink : std::uint8_t { text, faint, grid, wash, tint, accent, alert };

  static constexpr double text_size = 13;
  static constexpr double dot_radius = 4;

  Shape shape = Shape::line;
  Ink ink = Ink::text;
  std::vector<ChartPoint> points{};
  std::string text{};      ///< Of any shape but text, what to say when it is pointed at.
  std::int64_t match = 0;  ///< The match that it opens, or 0.

  double line_width() const { return ink == Ink::accent || ink == Ink::alert ? 2 : 1; }
};

struct BalanceChart {
  std::string part;  ///< The heading above it, such as its variant. Empty if there is only one.
  std::string title;
  std::string note{};
  double height = 0;
  std::vector<ChartMark> marks{};  ///< From the back to the front.
};

/// Below this, texts would run into each other.
inline constexpr double narrowest_chart = 600;

/// In the order to show them. `width` is in pixels, and counts as narrowest_chart if it is less.
std::vector<BalanceChart> charts_of(const BalanceReport& report, double width);

}  // namespace elsewhen
