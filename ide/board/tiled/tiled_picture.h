#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "map/board_map.h"
#include "map/camera.h"
#include "tiled_objects.h"
#include "tilesets.h"

namespace elsewhen::ide {

/// A Tiled map as Tiled draws it, from the tiles that its places have now.
class TiledPicture {
public:
  /// What must be drawn for a place in the stead of pictures.
  struct StandIn {
    bool is_needed = false;
    std::int64_t tile = 0;  ///< The topmost that has no picture. 0 if the place has no tiles.
    double rank = 0;        ///< From 0 to 1, among the map's tiles that have none.
  };

  /// The map must have a tile grid. It and the art must outlive this.
  TiledPicture(const BoardMap& map, Art& art);

  /// `looks` are those of the map's places.
  void read_tiles(const World& world, const std::vector<Appearance>& looks);
  /// Changes with the tiles.
  std::size_t signature() const { return signature_; }
  /// In the map's units, with all that stands out over its cells.
  QRectF bounds() const;
  /// In the order of the map's places.
  const std::vector<StandIn>& stand_ins() const { return stand_ins_; }

  void paint_background(QPainter& painter, const Camera& camera) const;
  void paint(QPainter& painter, const Camera& camera);

private:
  /// A tile with its flips, as one layer draws it.
  struct Stamp {
    const TilePicture* picture = nullptr;
    QTransform placing{};  ///< With the cell's centre as the origin.
    QRectF area{};
  };

  struct Laid {
    std::size_t place = 0;
    std::int64_t tile = 0;
    Value flip{};
    std::size_t stamp = 0;
  };

  struct Layer {
    Value description;
    QPointF offset{};
    std::vector<Laid> tiles{};  ///< From the back to the front.
    std::vector<Stamp> stamps{};
    std::vector<TileObject> objects{};
  };

  QPointF centre_of(std::size_t place) const { return map_->places[place].centre * unit_; }
  QRectF in_pixels(const QRectF& units) const {
    return {units.topLeft() * unit_, units.size() * unit_};
  }
  void order_places();
  Stamp stamp_for(const Laid& laid);
  void cut_stamps(Layer& layer);
  void choose_stand_ins();
  void measure();
  /// Draws the part of the map in `area`, at `scale` pixels for each of the map's.
  QImage draw(const QRectF& area, double scale);
  void draw_tiles(QPainter& painter, const Layer& layer, const QRectF& area, double scale) const;
  void draw_image(QPainter& painter, const Layer& layer);
  void cover(const QRectF& seen, double scale);

  const BoardMap* map_;
  TileGrid grid_;
  double unit_;  ///< How many of the map's pixels make a unit.
  Tilesets tilesets_;
  std::vector<Layer> layers_;  ///< Those that are visible.
  std::vector<Key> unseen_tiles_;
  std::vector<std::size_t> order_;
  std::vector<StandIn> stand_ins_;
  std::size_t signature_ = 0;
  QRectF extent_;  ///< In the map's pixels, as the next one is.

  /// More than is on the screen is kept, at a power of two, so most zooms and pans only copy it.
  QRectF drawn_area_;
  double drawn_scale_ = 0;
  QImage drawn_;
};

}  // namespace elsewhen::ide
