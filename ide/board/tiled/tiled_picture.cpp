#include "tiled_picture.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "elsewhen/tiled.h"

#include "map/lenient_values.h"
#include "paint/scaled.h"

namespace elsewhen::ide {
namespace {

double area_of(const QRectF& area) {
  return area.width() * area.height();
}

/// The smallest rectangle around it whose corners are multiples of `step`.
QRectF aligned(const QRectF& area, double step) {
  constexpr double slack = 1e-6;
  const auto below = [step](double at) { return std::floor(at / step + slack) * step; };
  return {QPointF(below(area.left()), below(area.top())),
          -QPointF(below(-area.right()), below(-area.bottom()))};
}

std::size_t number_of(const Value& layer) {
  return static_cast<std::size_t>(std::max(0.0, real_in(layer.at("number"))));
}

/// Tiles are only ever copied to the picture, which is many times quicker than transforming each.
QImage transformed(const QImage& image, const QTransform& placing, const QRectF& area,
                   double scale) {
  constexpr double most_pixels = 32e6;
  if (area.isEmpty() || area_of(area) > most_pixels) {
    return {};
  }
  QImage whole(area.size().toSize(), QImage::Format_ARGB32_Premultiplied);
  whole.fill(Qt::transparent);
  QPainter painter(&whole);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.setTransform(placing * QTransform::fromTranslate(-area.left(), -area.top()));
  painter.drawImage(0, 0, image);
  painter.end();
  return scale == 1 ? whole
                    : whole.scaled(qCeil(area.width() * scale), qCeil(area.height() * scale),
                                   Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace

TiledPicture::TiledPicture(const BoardMap& map, Art& art)
    : map_(&map), grid_(map.tiled), unit_(map.pixels_in_unit()), tilesets_(map.tiled, art) {
  for (const Value& layer : items_in(map.tiled.at("layers"))) {
    if (layer.at("visible") != Value(false)) {
      layers_.push_back({.description = layer,
                         .offset = {real_in(layer.at("offsetx")), real_in(layer.at("offsety"))},
                         .objects = tile_objects(layer, grid_, tilesets_)});
    } else if (number_of(layer) > 0) {
      unseen_tiles_.push_back(tile_key(number_of(layer)));
    }
  }
  order_places();
}

void TiledPicture::order_places() {
  const bool may_choose = grid_.orientation() == TileGrid::Orientation::orthogonal;
  const QString way = may_choose ? text_in(map_->tiled.at("renderorder")) : QString();
  const QPointF sign(way.startsWith("left") ? -1 : 1, way.endsWith("up") ? -1 : 1);
  for (const std::size_t place : map_->by_cell) {
    order_.push_back(place);
  }
  std::ranges::sort(order_, {}, [&](std::size_t place) {
    const QPointF centre = map_->places[place].centre;
    return std::pair(centre.y() * sign.y(), centre.x() * sign.x());
  });
}

void TiledPicture::read_tiles(const World& world, const std::vector<Appearance>& looks) {
  std::size_t signature = 1;
  std::vector<std::vector<Laid>> found;
  for (const Layer& layer : layers_) {
    std::vector<Laid>& tiles = found.emplace_back();
    const std::size_t number = number_of(layer.description);
    if (number == 0) {
      continue;  // It holds objects or an image.
    }
    const Key tile_stat = tile_key(number);
    const Key flip_stat = flip_key(number);
    for (const std::size_t place : order_) {
      const EntityId& id = map_->places[place].id;
      const Value& tile = world.get(id, tile_stat);
      if (tile.is(ValueType::integer) && tile.as_integer() > 0 && !looks[place].hidden) {
        const Value& flip = world.get(id, flip_stat);
        tiles.push_back({place, tile.as_integer(), flip.is(ValueType::text) ? flip : Value("")});
        signature = qHashMulti(signature, number, place, tile.as_integer(),
                               tiles.back().flip.as_text().table_hash());
      }
    }
  }
  if (std::exchange(signature_, signature) == signature) {
    return;
  }
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].tiles = std::move(found[i]);
    cut_stamps(layers_[i]);
  }
  // A place whose tiles are all in hidden layers is not to be seen.
  stand_ins_.assign(map_->places.size(), {});
  for (const std::size_t place : order_) {
    stand_ins_[place].is_needed = std::ranges::all_of(unseen_tiles_, [&](const Key& key) {
      return world.get(map_->places[place].id, key).is_nil();
    });
  }
  choose_stand_ins();
  measure();
  drawn_scale_ = 0;
}

TiledPicture::Stamp TiledPicture::stamp_for(const Laid& laid) {
  const TilePicture* picture = tilesets_.find(laid.tile);
  if (picture == nullptr) {
    return {};
  }
  const QSizeF cell(grid_.cell_width(), grid_.cell_height());
  const bool fits_cell = picture->tileset.at("tilerendersize") == Value("grid");
  QRectF box(QPointF(), fits_cell ? cell : picture->image.size());
  box.moveBottomLeft({0, cell.height()});
  const bool turns = grid_.orientation() == TileGrid::Orientation::hexagonal;
  const QTransform placing = picture->placing(box, laid.flip.view(), turns);
  const QPointF middle(cell.width() / 2, cell.height() / 2);
  return {picture, placing * QTransform::fromTranslate(-middle.x(), -middle.y()),
          aligned(placing.mapRect(QRectF(picture->image.rect())), 1).translated(-middle)};
}

void TiledPicture::cut_stamps(Layer& layer) {
  layer.stamps.clear();
  std::map<std::pair<std::int64_t, Value>, std::size_t> numbers;
  for (Laid& laid : layer.tiles) {
    const auto [known, is_new] = numbers.try_emplace({laid.tile, laid.flip}, layer.stamps.size());
    if (is_new) {
      layer.stamps.push_back(stamp_for(laid));
    }
    laid.stamp = known->second;
  }
}

void TiledPicture::choose_stand_ins() {
  std::map<std::int64_t, double> ranks;
  for (const Layer& layer : layers_) {
    for (const Laid& laid : layer.tiles) {
      StandIn& stand_in = stand_ins_[laid.place];
      if (layer.stamps[laid.stamp].picture == nullptr) {
        stand_in = {true, laid.tile};
        ranks.try_emplace(laid.tile);
      } else {
        stand_in.is_needed = stand_in.tile != 0;
      }
    }
  }
  for (double before = 0; auto& [tile, rank] : ranks) {
    rank = before / static_cast<double>(ranks.size());
    before += 1;
  }
  for (StandIn& stand_in : stand_ins_) {
    stand_in.rank = stand_in.tile == 0 ? 0 : ranks.at(stand_in.tile);
  }
}

void TiledPicture::measure() {
  extent_ = in_pixels(map_->grid_bounds);
  // What lies far from all places would only make them small.
  const double reach = std::max({extent_.width() / 2, extent_.height() / 2, 8 * unit_});
  const QRectF near = extent_.adjusted(-reach, -reach, reach, reach);
  for (const Layer& layer : layers_) {
    for (const Laid& laid : layer.tiles) {
      extent_ |= layer.stamps[laid.stamp].area.translated(centre_of(laid.place) + layer.offset);
    }
    for (const TileObject& object : layer.objects) {
      extent_ |=
          near & object.placing.mapRect(QRectF(object.image.rect())).translated(layer.offset);
    }
    extent_ |= near & QRectF(layer.offset, tilesets_.image_of(layer.description).size());
  }
  extent_ = aligned(extent_, 1);
}

QRectF TiledPicture::bounds() const {
  return {extent_.topLeft() / unit_, extent_.size() / unit_};
}

void TiledPicture::draw_tiles(QPainter& painter, const Layer& layer, const QRectF& area,
                              double scale) const {
  std::vector<std::optional<QImage>> images(layer.stamps.size());
  for (const Laid& laid : layer.tiles) {
    const Stamp& stamp = layer.stamps[laid.stamp];
    const QRectF box = stamp.area.translated(centre_of(laid.place) + layer.offset);
    if (stamp.picture == nullptr || !box.intersects(area)) {
      continue;
    }
    std::optional<QImage>& image = images[laid.stamp];
    if (!image) {
      image = transformed(tinted(stamp.picture->image, layer.description.at("tints")),
                          stamp.placing, stamp.area, scale);
    }
    constexpr double half = 0.501;
    const QPointF corner = (box.topLeft() + QPointF(half, half) - area.topLeft()) * scale;
    painter.drawImage(qFloor(corner.x()), qFloor(corner.y()), *image);
  }
}

void TiledPicture::draw_image(QPainter& painter, const Layer& layer) {
  const Value& description = layer.description;
  const QImage image = tinted(tilesets_.image_of(description), description.at("tints"));
  if (image.isNull()) {
    return;
  }
  const QRectF all = extent_.translated(-layer.offset);
  QRectF covered = image.rect();
  if (description.at("repeatx").is_true()) {
    covered = {all.left(), covered.top(), all.width(), covered.height()};
  }
  if (description.at("repeaty").is_true()) {
    covered = {covered.left(), all.top(), covered.width(), all.height()};
  }
  painter.fillRect(covered, QBrush(image));
}

QImage TiledPicture::draw(const QRectF& area, double scale) {
  QImage image((area.size() * scale).toSize(), QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  for (const Layer& layer : layers_) {
    painter.setOpacity(real_in(layer.description.at("opacity"), 1));
    painter.setTransform({});
    draw_tiles(painter, layer, area, scale);
    const QPointF origin = layer.offset - area.topLeft();
    const QTransform to_image =
        QTransform::fromScale(scale, scale).translate(origin.x(), origin.y());
    painter.setTransform(to_image);
    draw_image(painter, layer);
    for (const TileObject& object : layer.objects) {
      painter.setTransform(object.placing * to_image);
      painter.drawImage(0, 0, object.image);
    }
  }
  return image;
}

void TiledPicture::cover(const QRectF& seen, double scale) {
  constexpr double few_pixels = 4e6;
  const double level = std::min(1.0, std::exp2(std::ceil(std::log2(scale / 1.2))));
  if (level == drawn_scale_ && drawn_area_.contains(seen)) {
    return;
  }
  const bool is_small = area_of(extent_) * level * level <= few_pixels;
  drawn_area_ = aligned(is_small ? extent_ : scaled(seen, 1.3) & extent_, 1 / level);
  drawn_scale_ = level;
  // Tiles that are shrunk one by one show their seams, so the whole is shrunk if that is cheap.
  double detail = level;
  while (detail < 1 && area_of(drawn_area_) * 4 * detail * detail <= few_pixels) {
    detail *= 2;
  }
  drawn_ = draw(drawn_area_, detail);
  if (detail != level) {
    drawn_ = drawn_.scaled((drawn_area_.size() * level).toSize(), Qt::IgnoreAspectRatio,
                           Qt::SmoothTransformation);
  }
}

void TiledPicture::paint_background(QPainter& painter, const Camera& camera) const {
  if (const QColor colour(text_in(map_->tiled.at("backgroundcolor"))); colour.isValid()) {
    painter.fillRect(camera.to_screen(bounds()), colour);
  }
}

void TiledPicture::paint(QPainter& painter, const Camera& camera) {
  const double ratio = painter.device()->devicePixelRatioF();
  const double scale = camera.unit * ratio / unit_;
  const QRectF seen = in_pixels(camera.seen()) & extent_;
  // On a whole pixel, so that the map's pixels are the screen's where they can be.
  const QPointF origin = camera.to_screen(QPointF()) * ratio;
  painter.save();
  painter.translate(std::round(origin.x()) / ratio, std::round(origin.y()) / ratio);
  painter.scale(camera.scale() / unit_, camera.scale() / unit_);
  if (!seen.isEmpty()) {
    cover(seen, scale);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, scale < 2);
    const QRectF part = aligned(seen, 1 / drawn_scale_) & drawn_area_;
    painter.drawImage(
        part, drawn_,
        {(part.topLeft() - drawn_area_.topLeft()) * drawn_scale_, part.size() * drawn_scale_});
  }
  for (const Layer& layer : layers_) {
    painter.setOpacity(real_in(layer.description.at("opacity"), 1));
    painter.translate(layer.offset);
    paint_shapes(painter, layer.description, grid_);
    painter.translate(-layer.offset);
  }
  painter.restore();
}

}  // namespace elsewhen::ide
