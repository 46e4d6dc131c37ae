#include "lined_board.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <QPainter>

#include "ide/colours.h"

#include "coordinates.h"
#include "map/board_map.h"
#include "map/camera.h"
#include "paint/lettering.h"

namespace elsewhen::ide {
namespace {

QColor line_colour_of(const BoardLook& look) {
  return look.colours.size() > 1 ? to_colour(look.colours[1])
                                 : mixed(wood_of(look), ink_on(wood_of(look)), 0.85);
}

void paint_wood(QPainter& painter, const Ground& ground) {
  const QColor wood = wood_of(*ground.look);
  const double rim = BoardMap::lined_rim;
  const QRectF board =
      ground.camera->to_screen(ground.map->grid_bounds.adjusted(-rim, -rim, rim, rim));
  const QColor frame = colour_or(ground.look->frame, wood.darker(125));
  const double radius = std::min(8.0, ground.camera->unit / 5);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(frame, 1.5));
  painter.setBrush(wood);
  painter.drawRoundedRect(board, radius, radius);
}

/// Lines are whole pixels wide and lie on whole pixels, or they would look uneven.
class Ruler {
public:
  Ruler(QPainter& painter, const Ground& ground)
      : painter_(&painter),
        ground_(&ground),
        ratio_(painter.device()->devicePixelRatioF()),
        width_(std::max(1.0, std::floor(ground.camera->unit * ratio_ / 36))),
        colour_(line_colour_of(*ground.look)) {}

  void join(QPoint one, QPoint other, bool is_edge) const {
    const double extra = is_edge && ground_->camera->unit >= 14 ? 1 : 0;
    const QRectF line = QRectF(corner_at(one), corner_at(other)).normalized();
    painter_->fillRect(QRectF((line.topLeft() - QPointF(extra, extra)) / ratio_,
                              (line.size() + QSizeF(1, 1) * (width_ + extra)) / ratio_),
                       colour_);
  }

  void star(QPoint cell) const {
    const double radius = std::max(1.6, ground_->camera->unit * 0.095);
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(colour_);
    painter_->drawEllipse((corner_at(cell) + QPointF(width_, width_) / 2) / ratio_, radius, radius);
  }

private:
  /// In the device's pixels.
  QPointF corner_at(QPoint cell) const {
    const QPointF centre = ground_->camera->to_screen(ground_->map->centre_of(cell)) * ratio_;
    return {std::floor(centre.x() - width_ / 2 + 0.501),
            std::floor(centre.y() - width_ / 2 + 0.501)};
  }

  QPainter* painter_;
  const Ground* ground_;
  double ratio_;
  double width_;
  QColor colour_;
};

/// Near the corners, in the centre, and on a large board in the middle of the sides.
std::vector<QPoint> star_points(const QRect& cells) {
  const int shorter = std::min(cells.width(), cells.height());
  const QPoint centre = cells.center();
  const int inset = shorter >= 12 ? 3 : 2;
  const QRect corners = cells.adjusted(inset, inset, -inset, -inset);
  std::vector<QPoint> points;
  if (shorter >= 7) {
    points = {corners.topLeft(), corners.topRight(), corners.bottomLeft(), corners.bottomRight()};
  }
  const bool has_middle_column = cells.width() % 2 == 1;
  const bool has_middle_row = cells.height() % 2 == 1;
  if (shorter >= 5 && has_middle_column && has_middle_row) {
    points.push_back(centre);
  }
  if (shorter >= 15 && has_middle_column) {
    points.insert(points.end(), {{centre.x(), corners.top()}, {centre.x(), corners.bottom()}});
  }
  if (shorter >= 15 && has_middle_row) {
    points.insert(points.end(), {{corners.left(), centre.y()}, {corners.right(), centre.y()}});
  }
  return points;
}

void paint_lines(QPainter& painter, const Ground& ground) {
  const BoardMap& map = *ground.map;
  std::set<std::pair<std::size_t, std::size_t>> parted;
  for (const BoardMap::Wall& wall : map.walls) {
    parted.emplace(wall.one, wall.other);
  }
  const Ruler ruler(painter, ground);
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (auto place = map.by_cell.begin(); place != map.by_cell.end(); ++place) {
    for (const QPoint step : {QPoint(1, 0), QPoint(0, 1)}) {
      const auto next = map.by_cell.find(place.key() + step);
      if (next != map.by_cell.end() && !parted.contains(std::minmax(*place, *next))) {
        const QPoint aside = step.transposed();
        ruler.join(
            place.key(), next.key(),
            !map.cells.contains(place.key() + aside) || !map.cells.contains(place.key() - aside));
      }
    }
  }
  painter.setRenderHint(QPainter::Antialiasing);
  for (const QPoint cell : star_points(map.cells)) {
    if (map.by_cell.contains(cell)) {
      ruler.star(cell);
    }
  }
}

void paint_rim_coordinates(QPainter& painter, const Ground& ground) {
  const BoardMap& map = *ground.map;
  const Camera& camera = *ground.camera;
  if (camera.unit < 12) {
    return;
  }
  set_font(painter, std::clamp(camera.unit * 0.36, camera.unit < 17 ? 8.0 : 10.0, 20.0));
  painter.setPen(mixed(wood_of(*ground.look), line_colour_of(*ground.look), 0.85));
  const auto write = [&](QPointF at, const QString& text) {
    const QRectF area = camera.tile_at(at);
    painter.drawText(area, Qt::AlignCenter, elided(painter, text, area.width()));
  };
  const double out = BoardMap::lined_rim * 0.45;
  const QRectF edge = map.grid_bounds.adjusted(-out, -out, out, out);
  for (int x = map.cells.left(); x <= map.cells.right(); ++x) {
    for (const double y : {edge.top(), edge.bottom()}) {
      write({map.centre_of({x, 0}).x(), y}, coordinate(ground.look->columns, x));
    }
  }
  for (int y = map.cells.top(); y <= map.cells.bottom(); ++y) {
    for (const double x : {edge.left(), edge.right()}) {
      write({x, map.centre_of({0, y}).y()}, coordinate(ground.look->rows, y));
    }
  }
}

}  // namespace

void paint_lined_board(QPainter& painter, const Ground& ground) {
  paint_wood(painter, ground);
  paint_lines(painter, ground);
  paint_rim_coordinates(painter, ground);
}

}  // namespace elsewhen::ide
