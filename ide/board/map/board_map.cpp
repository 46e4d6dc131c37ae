#include "board_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <QLineF>

namespace elsewhen::ide {
namespace {

/// From one row of hexagons to the next.
constexpr double hexagon_row = std::numbers::sqrt3 / 2;

}  // namespace

const BoardMap::Place* BoardMap::find(const EntityId& place) const {
  const auto found = by_name.find(place);
  return found == by_name.end() ? nullptr : &places[found->second];
}

double BoardMap::pixels_in_unit() const {
  return tile_grid ? std::min(tile_grid->cell_width(), tile_grid->cell_height()) : 1;
}

QRectF BoardMap::reach_of(const Way& way) const {
  const QRectF straight = QRectF(places[way.from].centre, places[way.to].centre).normalized();
  const QRectF bent = way.bends.boundingRect().adjusted(-1, -1, 1, 1);
  return straight.adjusted(-1, -1, 1, 1) | (way.bends.isEmpty() ? QRectF() : bent);
}

QPointF BoardMap::centre_of(QPoint cell) const {
  if (tile_grid) {
    const auto [x, y] = tile_grid->centre_of({cell.y() - 1, cell.x() - 1});
    return QPointF(x, y) / pixels_in_unit();
  }
  const double y = y_up ? -cell.y() : cell.y();
  return is_hexagonal() ? QPointF(cell.x() + (cell.y() % 2 == 0 ? 0.5 : 0), y * hexagon_row)
                        : QPointF(cell.x(), y);
}

QPoint BoardMap::cell_at(QPointF point) const {
  if (tile_grid) {
    const QPointF pixel = point * pixels_in_unit();
    const auto [row, column] = tile_grid->cell_at({pixel.x(), pixel.y()});
    return {column + 1, row + 1};
  }
  const double rows = (y_up ? -point.y() : point.y()) / (is_hexagonal() ? hexagon_row : 1);
  const auto nearest_in = [&](double row) {
    const int y = qRound(row);
    return QPoint(qRound(point.x() - centre_of({0, y}).x()), y);
  };
  return std::ranges::min({nearest_in(std::floor(rows)), nearest_in(std::ceil(rows))}, {},
                          [&](QPoint cell) { return QLineF(centre_of(cell), point).length(); });
}

void BoardMap::measure() {
  grid_bounds = {};
  bounds = scenery;
  const double half_height = is_hexagonal() ? 1 / std::numbers::sqrt3 : 0.5;
  const QRectF cell =
      tile_grid ? cell_outline.boundingRect() : QRectF(-0.5, -half_height, 1, 2 * half_height);
  for (const Place& place : places) {
    if (place.cell) {
      grid_bounds |= cell.translated(place.centre);
    } else {
      // A free place has its name, or a crowd, below it.
      bounds |= place.area().adjusted(-0.4, -0.4, 0.4, 0.5);
    }
  }
  for (const Way& way : ways) {
    for (const QPointF& bend : way.bends) {
      bounds |= QRectF(bend, bend).adjusted(-0.2, -0.2, 0.2, 0.2);
    }
  }
  const double rim = is_lined() && !cells.isNull() ? lined_rim : 0;
  bounds |= grid_bounds.adjusted(-rim, -rim, rim, rim);
}

}  // namespace elsewhen::ide
