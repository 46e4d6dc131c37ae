#pragma once

#include <optional>
#include <vector>

#include <QPoint>
#include <QRect>

#include "elsewhen/assignment.h"
#include "elsewhen/grid.h"
#include "elsewhen/world.h"

/// The edits that draw a map. Where one makes entities, its first assignment names the first.

namespace elsewhen::ide {

using Edit = std::vector<Assignment>;

/// A sort of place or thing that can be added.
struct Piece {
  Text kind;
  Value type{};
  Value owner{};
  /// One that exists already. A new one starts with its stats, which the game's cards may need.
  std::optional<EntityId> model{};
};

/// Whether they differ in nothing but their models.
bool is_same_sort(const Piece& one, const Piece& other);

/// Plain places and things, and one for each type and owner that the world has.
std::vector<Piece> pieces_of(const World& world);

Edit add_free_place(const World& world, const Piece& piece, QPointF centre);
Edit add_tile(const World& world, const Piece& piece, QPoint cell);
/// A nil location leaves it nowhere.
Edit add_thing(const World& world, const Piece& piece, const Value& location);
/// Leaves out the portals that are there already.
Edit add_portals(const World& world, const EntityId& from, const EntityId& to, const Text& layer,
                 bool both_ways);
/// Its cells are squares, so `portals` must not be hexagonal.
Edit add_grid(const World& world, const QRect& cells, Grid::Portals portals, const Text& layer);
/// Records where a place that is on no grid lies.
Edit put_place(const EntityId& place, QPointF centre);

}  // namespace elsewhen::ide
