#include "coordinates.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QPainter>

#include "ide/colours.h"
#include "ide/text.h"

#include "map/camera.h"
#include "paint/lettering.h"
#include "scene/board_scene.h"

namespace elsewhen::ide {
namespace {

bool has_coordinates_inside(const BoardMap& map, const BoardLook& look) {
  // They are written in the other tile's colour, which must stand out.
  constexpr int least_contrast = 30;
  const auto grey = [&look](std::size_t i) { return qGray(to_colour(look.colours[i]).rgb()); };
  return map.style == BoardLook::Style::checkered && !look.columns.empty() &&
         (look.colours.size() < 2 || std::abs(grey(0) - grey(1)) >= least_contrast);
}

/// The cell that is at the lower left of the screen.
QPoint corner_cell(const Ground& ground) {
  const QRect& cells = ground.map->cells;
  const bool flipped = ground.camera->flipped;
  return {flipped ? cells.right() : cells.left(),
          ground.map->y_up != flipped ? cells.top() : cells.bottom()};
}

/// The first of 1, 2, 5, 10, 20, 50 and so on at which labels do not touch.
int label_step(double unit) {
  constexpr double least_pixels = 19;
  int step = 1;
  for (int round = 0; step * unit < least_pixels; ++round) {
    step = round % 3 == 1 ? step * 5 / 2 : step * 2;
  }
  return step;
}

/// The least multiple of `step` that is not below the number.
int rounded_up(int number, int step) {
  return number + ((-number % step) + step) % step;
}

void paint_outside(QPainter& painter, const Ground& ground) {
  const BoardMap& map = *ground.map;
  const Camera& camera = *ground.camera;
  const QRectF board = camera.to_screen(map.grid_bounds);
  const double frame = frame_width(ground);
  const int step = label_step(camera.unit);
  const int bottom = corner_cell(ground).y();
  set_font(painter, 11);
  painter.setPen(ground.theme->muted);
  for (int x = rounded_up(map.cells.left(), step); x <= map.cells.right(); x += step) {
    const double middle = camera.to_screen(map.centre_of({x, bottom})).x();
    if (middle > 0 && middle < camera.screen.width()) {
      const double width = step * camera.unit + 6;
      const QRectF area(middle - width / 2, board.bottom() + frame + 2, width, 14);
      painter.drawText(area, Qt::AlignCenter,
                       elided(painter, coordinate(ground.look->columns, x), width));
    }
  }
  for (int y = rounded_up(map.cells.top(), step); y <= map.cells.bottom(); y += step) {
    const double middle = camera.to_screen(map.centre_of({0, y})).y();
    if (middle > 0 && middle < camera.screen.height()) {
      const QRectF area(board.left() - frame - 105, middle - 8, 100, 16);
      painter.drawText(area, int{Qt::AlignRight} | int{Qt::AlignVCenter},
                       coordinate(ground.look->rows, y));
    }
  }
}

void paint_inside(QPainter& painter, const Ground& ground) {
  constexpr double least_unit = 22;
  if (ground.camera->unit < least_unit) {
    return;
  }
  const TileColours colours(ground);
  const QPoint corner = corner_cell(ground);
  set_font(painter, std::clamp(ground.camera->unit * 0.2, 8.0, 15.0), QFont::Bold);
  for (const Tile& tile : ground.scene->tiles) {
    const std::optional<QPoint>& cell = tile.place->cell;
    if (!cell) {
      continue;
    }
    const QRectF inner = tile.area.adjusted(2, 1, -2, 0);
    painter.setPen(colours.of(*cell + QPoint(1, 0)));
    if (cell->x() == corner.x()) {
      painter.drawText(inner, Qt::AlignLeft, coordinate(ground.look->rows, cell->y()));
    }
    if (cell->y() == corner.y()) {
      painter.drawText(inner, int{Qt::AlignRight} | int{Qt::AlignBottom},
                       coordinate(ground.look->columns, cell->x()));
    }
  }
}

}  // namespace

QString coordinate(const std::vector<std::string>& names, int number) {
  return number >= 1 && std::cmp_less_equal(number, names.size())
             ? to_qt(names[static_cast<std::size_t>(number - 1)])
             : QString::number(number);
}

double ground_margin(const BoardMap& map, const BoardLook& look) {
  const bool is_bare =
      map.cells.isNull() || map.is_lined() || map.tile_grid || has_coordinates_inside(map, look);
  return (is_bare ? 8 : 20) + (look.frame.empty() ? 0 : 8);
}

void paint_coordinates(QPainter& painter, const Ground& ground) {
  if (has_coordinates_inside(*ground.map, *ground.look)) {
    paint_inside(painter, ground);
  } else {
    paint_outside(painter, ground);
  }
}

}  // namespace elsewhen::ide
