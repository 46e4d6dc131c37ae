#pragma once

#include <optional>
#include <vector>

#include <QLineF>
#include <QString>

#include "census.h"
#include "map/board_map.h"
#include "map/board_memory.h"
#include "map/camera.h"

namespace elsewhen::ide {

/// A thing as it is drawn.
struct Token {
  EntityId id;
  Appearance look;
  std::size_t type = 0;  ///< Its number in the board's memory.
  QRectF area{};
  std::size_t more = 0;  ///< How many things beside it there was no room for.
  /// The one of those that another click selects.
  std::optional<EntityId> next{};
  bool holds_unseen = false;
};

/// Below this width of a tile, only the names that have room are written.
inline constexpr double roomy_unit = 20;

/// A place as it is drawn.
struct Tile {
  const BoardMap::Place* place;
  QRectF area;
  const Appearance* look;
  /// For a free place: its name, and perhaps a stat or two.
  QString name{};
  QString detail{};
};

/// Whether its label stands below its dot, in the place of its name, and not inside.
bool is_captioned_by_label(const BoardMap& map, const Tile& tile);

/// A portal that the look draws in its own way.
struct Wire {
  QLineF line;
  std::string colour;
  WireLook::Style style;
};

/// All that is on the screen of one world, in pixels. It points into the parts it was made from.
struct BoardScene {
  std::vector<Tile> tiles;
  std::vector<Wire> wires;
  /// A thing comes before what it holds.
  std::vector<Token> tokens;
  /// Where the things that are nowhere lie, and the first of their tokens.
  QRectF tray;
  std::size_t first_in_tray = 0;
  /// Changes whenever the tiles or the wires look different.
  std::size_t tiles_signature = 0;
};

/// The height of the words at the top of the tray.
inline constexpr double tray_heading = 34;

/// The width of the strip at the right that a tray for so many things takes.
double tray_width(std::size_t things, double height);

/// What a scene is made from. No pointer is null.
struct SceneParts {
  const World* world;
  const Look* look;
  const BoardMap* map;
  const std::vector<Appearance>* place_looks;  ///< In the order of the map's places.
  const Census* census;
  BoardMemory* memory;
  /// It gets a token even in a crowd.
  std::optional<EntityId> selected;
  bool has_tray = false;
};

BoardScene make_scene(const SceneParts& parts, const Camera& camera);

}  // namespace elsewhen::ide
