#pragma once

#include <optional>

#include <QPoint>
#include <QSize>

class QPainter;

namespace elsewhen::ide {

class Glossary;
class TreeLayout;
struct Theme;

/// Where rows and lanes lie in the viewport.
struct TreeMetrics {
  static constexpr int margin = 4;

  QSize size;
  QPoint scrolled;
  int row_height = 0;
  int lane_width = 0;

  int x_of(int lane) const { return 15 + lane * lane_width - scrolled.x(); }
  int top_of(int row) const { return margin + row * row_height - scrolled.y(); }
  int y_of(int row) const { return top_of(row) + row_height / 2; }
  /// It may lie past the last row.
  int row_at(int y) const { return (y + scrolled.y() - margin) / row_height; }
};

struct TreeHighlights {
  std::optional<int> cursor_row;
  std::optional<int> hovered_row;
  bool has_focus = false;
};

/// Draws the rows that are in view, and the lines that pass them.
void paint_tree(QPainter& painter, const TreeLayout& layout, const Glossary& glossary,
                const TreeMetrics& metrics, const Theme& theme, const TreeHighlights& highlights);

}  // namespace elsewhen::ide
