#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <QHash>
#include <QPolygonF>
#include <QRectF>

#include "elsewhen/look.h"
#include "elsewhen/tile_grid.h"

namespace elsewhen::ide {

/// Where a world's places and portals lie. One unit is the width of a tile, and y grows downwards.
struct BoardMap {
  enum class Shape : std::uint8_t {
    ellipse,
    box,
    rounded,
    diamond,
    hexagon,
    octagon,
    triangle,
    parallelogram,
  };

  struct Place {
    EntityId id;
    QPointF centre{};
    std::optional<QPoint> cell{};  ///< None for a free place, which is drawn as a dot.
    QSizeF size{1, 1};
    Shape shape = Shape::ellipse;  ///< Of a free place.
    bool is_group = false;         ///< Whether it is a box around other places.

    QRectF area() const { return {centre - QPointF(size.width(), size.height()) / 2, size}; }
  };

  /// A portal, or two that go both ways. Its ends are indices of places.
  struct Way {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t layer = 0;
    EntityId portal;
    std::optional<EntityId> back{};
    int lane = 0;          ///< Counts the ways without bends between the same two places.
    bool implied = false;  ///< Whether the grid says it already, so that it is not drawn.
    bool is_wire = false;  ///< Whether the look says how it is drawn.
    QString label{};
    std::string colour{};
    QPolygonF bends{};

    bool stands_for(const EntityId& entity) const { return portal == entity || back == entity; }
  };

  /// Neighbours on the grid that lack the portals which most such neighbours have.
  struct Wall {
    std::size_t one = 0;
    std::size_t other = 0;
  };

  BoardLook::Style style = BoardLook::Style::tiles;
  bool y_up = false;
  bool is_imported = false;
  /// Whether it is a graph whose places have art. Their things then stand before them.
  bool has_rooms = false;
  /// Whether it is a diagram, whose places have their names inside and their things at the edge.
  bool has_boxes = false;
  /// Of a map from Tiled: the world's stat `tiled`, its grid, and a cell's corners about its
  /// centre.
  Value tiled;
  std::optional<TileGrid> tile_grid;
  QPolygonF cell_outline;
  std::vector<Place> places;
  std::vector<Way> ways;
  std::vector<Wall> walls;
  std::vector<Text> layers;
  std::unordered_map<EntityId, std::size_t> by_name;
  QHash<QPoint, std::size_t> by_cell;
  QRect cells;  ///< Null without a grid.
  QRectF grid_bounds;
  QRectF scenery;  ///< What is drawn beside the places.
  QRectF bounds;

  /// The width of the margin that holds the coordinates of a board of lines.
  static constexpr double lined_rim = 0.8;

  bool is_hexagonal() const { return style == BoardLook::Style::hexagons; }
  bool is_lined() const { return style == BoardLook::Style::lines; }
  /// On a map from Tiled, a unit is the shorter side of a cell.
  double pixels_in_unit() const;
  /// Null if there is none.
  const Place* find(const EntityId& place) const;
  /// The place must be one of `places` itself, and no copy.
  std::size_t index_of(const Place& place) const {
    return static_cast<std::size_t>(&place - places.data());
  }
  QPointF centre_of(QPoint cell) const;
  /// The cell that would lie there, whether or not it has a place.
  QPoint cell_at(QPointF point) const;
  /// An area that holds all of it.
  QRectF reach_of(const Way& way) const;
  /// Works out `grid_bounds` and `bounds`. Call it when a place or the scenery has moved.
  void measure();
};

}  // namespace elsewhen::ide
