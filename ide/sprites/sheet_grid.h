#pragma once

#include <QRect>

namespace elsewhen::ide {

/// How a sprite sheet is cut.
struct SheetGrid {
  QSize cell;
  int margin = 0;   ///< Before the first column and row.
  int spacing = 0;  ///< Between two cells.

  /// Of the cell in a column and a row, which count from 0.
  QRect rect_of(QPoint position) const;
  /// The column and row at a point of a sheet, or the nearest that lies wholly on it.
  QPoint cell_at(QPoint point, QSize sheet) const;
  /// How many columns and rows fit. At least one of each.
  QSize count_on(QSize sheet) const;
};

/// Most sheets have square cells and no gaps.
SheetGrid guess_grid(QSize sheet);

}  // namespace elsewhen::ide
