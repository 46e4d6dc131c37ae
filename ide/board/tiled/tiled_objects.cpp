#include "tiled_objects.h"

#include <algorithm>

#include <QPainter>
#include <QPainterPath>

#include "ide/colours.h"

#include "map/lenient_values.h"

namespace elsewhen::ide {
namespace {

QSizeF size_of(const Value& object) {
  return {real_in(object.at("width")), real_in(object.at("height"))};
}

bool is_visible(const Value& object) {
  return object.at("visible") != Value(false);
}

/// An object turns about the point that its coordinates name.
QTransform frame_of(const Value& object, const TileGrid& grid) {
  const auto [x, y] = grid.project({real_in(object.at("x")), real_in(object.at("y"))});
  return QTransform::fromTranslate(x, y).rotate(real_in(object.at("rotation")));
}

/// On an isometric map, outlines lie on the ground.
QTransform slant_of(const TileGrid& grid) {
  const TileGrid::Point origin = grid.project({0, 0});
  const TileGrid::Point across = grid.project({1, 0});
  const TileGrid::Point down = grid.project({0, 1});
  return {across.x - origin.x, across.y - origin.y, down.x - origin.x, down.y - origin.y, 0, 0};
}

QPainterPath outline_of(const Value& object) {
  const QString shape = text_in(object.at("shape"));
  QPainterPath path;
  if (shape == "ellipse") {
    path.addEllipse({QPointF(), size_of(object)});
  } else if (shape.isEmpty()) {
    path.addRect({QPointF(), size_of(object)});
  }
  path.addPolygon(points_in(object.at("points")));
  if (shape == "polygon") {
    path.closeSubpath();
  }
  return path;
}

void paint_text(QPainter& painter, const Value& object) {
  static const QHash<QString, int> across{
      {"center", Qt::AlignHCenter}, {"right", Qt::AlignRight}, {"justify", Qt::AlignJustify}};
  static const QHash<QString, int> down{{"center", Qt::AlignVCenter}, {"bottom", Qt::AlignBottom}};
  QFont font = painter.font();
  if (const QString family = text_in(object.at("fontfamily")); !family.isEmpty()) {
    font.setFamily(family);
  }
  font.setPixelSize(qRound(std::clamp(real_in(object.at("pixelsize"), 16), 1.0, 1000.0)));
  font.setBold(object.at("bold").is_true());
  font.setItalic(object.at("italic").is_true());
  painter.setFont(font);
  const QColor colour(text_in(object.at("color")));
  painter.setPen(colour.isValid() ? colour : Qt::black);
  painter.drawText(QRectF(QPointF(), size_of(object)),
                   across.value(text_in(object.at("halign"))) |
                       down.value(text_in(object.at("valign"))) |
                       (object.at("wrap").is_true() ? int{Qt::TextWordWrap} : 0),
                   text_in(object.at("text")));
}

/// A pin whose point is at the origin. Like Tiled's, it is as large at any zoom.
QPainterPath pin() {
  QPainterPath path;
  path.arcTo(QRectF(-6, -18, 12, 12), -35, 250);
  path.closeSubpath();
  return path;
}

}  // namespace

std::vector<TileObject> tile_objects(const Value& layer, const TileGrid& grid, Tilesets& tilesets) {
  const std::span<const Value> all = items_in(layer.at("objects"));
  std::vector<Value> objects(all.begin(), all.end());
  if (layer.at("draworder") != Value("index")) {
    std::ranges::stable_sort(objects, {}, [](const Value& one) { return real_in(one.at("y")); });
  }
  std::vector<TileObject> drawn;
  std::unordered_map<const TilePicture*, QImage> images;
  for (const Value& object : objects) {
    const TilePicture* picture = tilesets.find(qRound64(real_in(object.at("tile"))));
    if (picture == nullptr || !is_visible(object)) {
      continue;
    }
    const QSizeF size = size_of(object).isEmpty() ? picture->image.size() : size_of(object);
    const auto [x, y] =
        grid.anchor_of(text_in(picture->tileset.at("objectalignment")).toStdString());
    const QRectF box(QPointF(-x * size.width(), -y * size.height()), size);
    const auto [image, is_new] = images.try_emplace(picture);
    if (is_new) {
      image->second = tinted(picture->image, layer.at("tints"));
    }
    const std::string flip = text_in(object.at("flip")).toStdString();
    const QTransform placing = picture->placing(box, flip, /*on_hexagons=*/false);
    drawn.push_back({image->second, placing * frame_of(object, grid)});
  }
  return drawn;
}

void paint_shapes(QPainter& painter, const Value& layer, const TileGrid& grid) {
  const QColor own(text_in(layer.at("color")));
  const QColor colour = own.isValid() ? own : QColor(0xA0A0A4);
  const QTransform to_screen = painter.worldTransform();
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Value& object : items_in(layer.at("objects"))) {
    if (!is_visible(object) || !object.at("tile").is_nil()) {
      continue;
    }
    const QTransform frame = frame_of(object, grid) * to_screen;
    if (object.at("shape") == Value("text")) {
      painter.setWorldTransform(frame);
      paint_text(painter, object);
      continue;
    }
    const bool is_point = size_of(object).isNull() && object.at("points").is_nil();
    const QPainterPath path = is_point ? pin().translated(frame.map(QPointF()))
                                       : (slant_of(grid) * frame).map(outline_of(object));
    painter.setWorldTransform({});
    painter.strokePath(path.translated(0, 1), QPen(QColor(0, 0, 0, 150), 1.5));
    if (object.at("shape") != Value("polyline")) {
      painter.fillPath(path, with_alpha(colour, is_point ? 170 : 50));
    }
    painter.strokePath(path, QPen(colour, 1.5));
  }
  painter.setWorldTransform(to_screen);
}

}  // namespace elsewhen::ide
