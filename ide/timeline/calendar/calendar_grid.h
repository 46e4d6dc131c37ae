#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include <QRect>

#include "elsewhen/moment.h"

namespace elsewhen::ide {

/// Where the calendar's cells lie in its viewport.
struct CalendarGrid {
  QSize size;
  int row_height = 0;
  int gutter = 0;  ///< The width of the turns' numbers.
  int column_width = 0;
  std::size_t columns = 0;
  int scrolled_x = 0;
  Turn top;   ///< The first turn in view.
  Turn last;  ///< The last turn of all.

  int heading_height() const { return row_height + 3; }
  int whole_rows() const { return std::max(1, (size.height() - heading_height()) / row_height); }
  /// The last turn of which any part is in view.
  Turn bottom() const { return std::min(Turn(top.number + whole_rows()), last); }
  bool shows(Turn turn) const { return turn >= top && turn <= bottom(); }

  int top_of(Turn turn) const {
    return heading_height() + static_cast<int>(turn.number - top.number) * row_height;
  }
  /// The nearest turn that is wholly in view.
  Turn turn_at(int y) const {
    const int row = std::clamp((y - heading_height()) / row_height, 0, whole_rows() - 1);
    return std::min(Turn(top.number + row), last);
  }

  QRect heading(std::size_t column) const {
    return {gutter + static_cast<int>(column) * column_width - scrolled_x, 0, column_width,
            heading_height()};
  }
  QRect remover(std::size_t column) const {
    return {heading(column).right() - 19, 0, 20, heading_height()};
  }
  QRect cell(Turn turn, std::size_t column) const {
    return {heading(column).left(), top_of(turn), column_width, row_height};
  }
  bool shows(std::size_t column) const {
    return heading(column).right() >= gutter && heading(column).left() < size.width();
  }
  std::optional<std::size_t> column_at(int x) const {
    const auto column = static_cast<std::size_t>((x - gutter + scrolled_x) / column_width);
    return x >= gutter && column < columns ? std::optional(column) : std::nullopt;
  }
};

}  // namespace elsewhen::ide
