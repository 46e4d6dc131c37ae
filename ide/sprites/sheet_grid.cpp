#include "sheet_grid.h"

#include <algorithm>
#include <numeric>

namespace elsewhen::ide {

QRect SheetGrid::rect_of(QPoint position) const {
  return {QPoint(margin + position.x() * (cell.width() + spacing),
                 margin + position.y() * (cell.height() + spacing)),
          cell};
}

QSize SheetGrid::count_on(QSize sheet) const {
  return QSize((sheet.width() - margin + spacing) / (cell.width() + spacing),
               (sheet.height() - margin + spacing) / (cell.height() + spacing))
      .expandedTo({1, 1});
}

QPoint SheetGrid::cell_at(QPoint point, QSize sheet) const {
  const QSize count = count_on(sheet);
  return {std::clamp((point.x() - margin) / (cell.width() + spacing), 0, count.width() - 1),
          std::clamp((point.y() - margin) / (cell.height() + spacing), 0, count.height() - 1)};
}

SheetGrid guess_grid(QSize sheet) {
  int side = std::gcd(sheet.width(), sheet.height());
  if (side < 8 || sheet.width() == sheet.height()) {
    side = std::max(1, std::min(sheet.width(), sheet.height()) / 4);
  }
  return {.cell = {side, side}};
}

}  // namespace elsewhen::ide
