#include "ways.h"

#include <algorithm>
#include <array>
#include <numbers>

#include <QPainter>

#include "ide/colours.h"
#include "ide/text.h"

#include "map/board_map.h"
#include "map/camera.h"
#include "map/outlines.h"
#include "paint/lettering.h"
#include "paint/polylines.h"
#include "scene/board_scene.h"

namespace elsewhen::ide {
namespace {

QPen pen_for(const Theme& theme, std::size_t layer, double width) {
  constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
  const QColor colour = layer == 0 ? theme.muted : theme.series(static_cast<int>(layer));
  return {colour, width, styles.at(layer % styles.size()), Qt::RoundCap, Qt::RoundJoin};
}

/// An author's black is plain ink, and would be lost on a dark panel.
QPen pen_for(const Theme& theme, const BoardMap::Way& way, double width) {
  constexpr int least_contrast = 45;
  QPen pen = pen_for(theme, way.layer, width);
  if (const QColor own = to_colour(way.colour);
      own.isValid() && std::abs(own.lightness() - theme.panel.lightness()) >= least_contrast) {
    pen.setColor(own);
  }
  return pen;
}

std::vector<const BoardMap::Way*> ways_in_sight(const Ground& ground) {
  const QRectF seen = ground.camera->seen();
  std::vector<const BoardMap::Way*> ways;
  for (const BoardMap::Way& way : ground.map->ways) {
    if (!way.implied && !way.is_wire && seen.intersects(ground.map->reach_of(way))) {
      ways.push_back(&way);
    }
  }
  return ways;
}

/// It goes as near the middle as it can without covering what is `taken`, and is added to that.
void paint_label(QPainter& painter, const Ground& ground, const BoardMap::Way& way,
                 std::vector<QRectF>& taken) {
  const int widest = qRound(std::max(120.0, 9 * ground.camera->unit));
  const QString text = elided(painter, way.label.simplified(), widest);
  const QPolygonF course = course_of(*ground.map, way, *ground.camera);
  QRectF plate(0, 0, painter.fontMetrics().horizontalAdvance(text) + 4,
               painter.fontMetrics().height());
  for (const double share : {0.5, 0.35, 0.65, 0.2, 0.8, 0.5}) {
    plate.moveCenter(point_along(course, share));
    if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(plate); })) {
      break;
    }
  }
  taken.push_back(plate);
  painter.fillRect(plate, with_alpha(ground.theme->panel, 215));
  painter.drawText(plate, int{Qt::AlignCenter} | int{Qt::TextDontClip}, text);
}

void paint_labels(QPainter& painter, const Ground& ground,
                  const std::vector<const BoardMap::Way*>& ways) {
  const double share = ground.map->has_boxes ? 0.38 : 0.24;
  set_font(painter, std::clamp(ground.camera->unit * share, 8.0, 14.0));
  painter.setPen(ground.theme->muted);
  std::vector<QRectF> taken;
  for (const Tile& tile : ground.scene->tiles) {
    if (!tile.place->cell && !tile.place->is_group) {
      taken.push_back(tile.area);
    }
  }
  for (const BoardMap::Way* way : ways) {
    if (!way->label.isEmpty()) {
      paint_label(painter, ground, *way, taken);
    }
  }
}

/// The side that two cells of a Tiled map share, on the screen.
QLineF side_between(const BoardMap& map, const QLineF& across, double scale) {
  QPolygonF corners = map.cell_outline;
  const QPointF step = (across.p2() - across.p1()) / scale;
  const auto from_other = [&](QPointF corner) {
    double least = 1e9;
    for (const QPointF& other : map.cell_outline) {
      least = std::min(least, (other + step - corner).manhattanLength());
    }
    return least;
  };
  std::ranges::sort(corners, {}, from_other);
  return {across.p1() + corners[0] * scale, across.p1() + corners[1] * scale};
}

}  // namespace

void paint_ways(QPainter& painter, const Ground& ground) {
  const BoardMap& map = *ground.map;
  const Camera& camera = *ground.camera;
  const std::vector<const BoardMap::Way*> ways = ways_in_sight(ground);
  const bool is_smooth = ways.size() <= most_smooth;
  const double width = is_smooth ? std::clamp(camera.unit / 26, 1.0, 2.5) : 0;
  painter.setRenderHint(QPainter::Antialiasing, is_smooth);
  painter.setBrush(Qt::NoBrush);
  const BoardMap::Way* last = nullptr;
  for (const BoardMap::Way* way : ways) {
    if (last == nullptr || last->layer != way->layer || last->colour != way->colour) {
      painter.setPen(pen_for(*ground.theme, *way, width));
    }
    last = way;
    if (camera.unit < least_unit_for_shapes && way->bends.isEmpty()) {
      painter.drawLine(camera.to_screen(map.places[way->from].centre),
                       camera.to_screen(map.places[way->to].centre));
    } else if (way->back) {
      painter.drawPolyline(course_of(map, *way, camera));
    } else {
      draw_arrow(painter, course_of(map, *way, camera), std::clamp(camera.unit / 4, 5.0, 13.0));
    }
  }
  if (is_smooth && camera.unit >= (map.has_boxes ? 16 : 24)) {
    paint_labels(painter, ground, ways);
  }
}

void paint_wires(QPainter& painter, const Ground& ground) {
  const double unit = ground.camera->unit;
  painter.setRenderHint(QPainter::Antialiasing);
  const double width = std::max(1.5, unit / 9);
  // Arrows cross other wires, and so go on top.
  for (const bool arrows : {false, true}) {
    for (const Wire& wire : ground.scene->wires) {
      if ((wire.style == WireLook::Style::arrow) != arrows) {
        continue;
      }
      const QColor colour = colour_or(wire.colour, ground.theme->muted);
      const Qt::PenStyle dashes =
          wire.style == WireLook::Style::dashed ? Qt::DotLine : Qt::SolidLine;
      painter.setPen(QPen(colour, arrows ? width * 0.7 : width, dashes, Qt::RoundCap));
      if (QLineF line = wire.line; arrows && line.length() > unit / 2) {
        line.setLength(line.length() - 0.4 * unit);
        draw_arrow(painter, {{line.p1(), line.p2()}}, 3 * width);
      } else {
        painter.drawLine(line);
      }
    }
  }
}

void paint_walls(QPainter& painter, const Ground& ground, const QColor& colour) {
  const BoardMap& map = *ground.map;
  const Camera& camera = *ground.camera;
  const double unit = camera.unit;
  const QRectF screen = QRectF(QPointF(), camera.screen).adjusted(-unit, -unit, unit, unit);
  painter.setRenderHint(QPainter::Antialiasing, map.walls.size() <= most_smooth);
  const double width = unit < 14 ? 0 : std::clamp(unit * 0.08, 2.0, 7.0);
  painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
  for (const BoardMap::Wall& wall : map.walls) {
    const QLineF across(camera.to_screen(map.places[wall.one].centre),
                        camera.to_screen(map.places[wall.other].centre));
    if (!screen.contains(across.center())) {
      continue;
    }
    if (map.tile_grid) {
      painter.drawLine(side_between(map, across, camera.scale()));
    } else {
      const bool is_at_corner = across.length() > 1.2 * unit;
      const double side = map.is_hexagonal() ? 1 / std::numbers::sqrt3 : 1;
      const QPointF half = QPointF(across.dy(), -across.dx()) * (is_at_corner ? 0.1 : side / 2);
      painter.drawLine(across.center() - half, across.center() + half);
    }
  }
}

void paint_legend(QPainter& painter, const Ground& ground) {
  constexpr std::size_t most = 8;
  const BoardMap& map = *ground.map;
  set_font(painter, 11);
  painter.setRenderHint(QPainter::Antialiasing);
  QRectF line(6, 6, 0, 16);
  std::vector<std::size_t> layers;
  for (std::size_t layer = 0; layer < map.layers.size() && layers.size() < most; ++layer) {
    if (ground.look->wire(map.layers[layer]) == nullptr) {
      layers.push_back(layer);
    }
  }
  if (layers.size() < 2) {
    return;
  }
  for (const std::size_t layer : layers) {
    const QString name = elided(painter, to_qt(map.layers[layer]), 90);
    line.setWidth(40 + painter.fontMetrics().horizontalAdvance(name));
    painter.fillRect(line, with_alpha(ground.theme->panel, 215));
    painter.setPen(pen_for(*ground.theme, layer, 2));
    painter.drawLine(QLineF(10, line.center().y(), 34, line.center().y()));
    painter.setPen(ground.theme->muted);
    painter.drawText(line.adjusted(36, 0, 0, 0), Qt::AlignVCenter, name);
    line.translate(0, line.height());
  }
}

}  // namespace elsewhen::ide
