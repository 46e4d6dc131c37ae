#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>

#include <QImage>
#include <QTransform>

#include "ide/art.h"

namespace elsewhen::ide {

/// The image with each of a layer's `tints` multiplied into it.
QImage tinted(const QImage& image, const Value& tints);

struct TilePicture {
  QImage image;
  Value tileset;

  /// From the image's pixels to the map's, when it is to fill `box`. On hexagons, two of the flags
  /// in `flip` turn a tile by 60 and 120 degrees.
  QTransform placing(const QRectF& box, std::string_view flip, bool on_hexagons) const;
};

/// Cuts the pictures of tiles out of a Tiled map's images.
class Tilesets {
public:
  /// The art must outlive this.
  Tilesets(const Value& tiled, Art& art);

  /// Null if the tile has no picture. It stays valid for as long as this does.
  const TilePicture* find(std::int64_t tile);
  /// Of a tileset, a tile or a layer, without its transparent colour. Null if it has none.
  const QImage& image_of(const Value& holder);

private:
  QImage cut(const Value& tileset, std::int64_t id);

  Art* art_;
  std::int64_t pixels_ = 0;
  std::map<std::int64_t, Value> by_first_tile_;
  std::map<std::pair<Value, Value>, QImage> images_;
  std::unordered_map<std::int64_t, TilePicture> tiles_;
};

}  // namespace elsewhen::ide
