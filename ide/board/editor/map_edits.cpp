#include "map_edits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <string>
#include <tuple>

#include "elsewhen/stats.h"

#include "map/board_stats.h"

namespace elsewhen::ide {
namespace {

EntityId numbered_name(const World& world, const Piece& piece) {
  const std::string stem = piece.type.is_nil() ? piece.kind.str() : to_label(piece.type);
  for (int number = 1;; ++number) {
    if (EntityId name(stem + std::to_string(number)); !world.exists(name)) {
      return name;
    }
  }
}

EntityId fresh_name(const World& world, const std::string& wanted) {
  EntityId name(wanted);
  for (int copy = 2; world.exists(name); ++copy) {
    name = EntityId(wanted + "#" + std::to_string(copy));
  }
  return name;
}

EntityId tile_name(const World& world, QPoint cell) {
  return fresh_name(world, std::to_string(cell.x()) + "," + std::to_string(cell.y()));
}

Edit new_entity(const World& world, const Piece& piece, const EntityId& name) {
  Edit edit{{name, keys::kind, piece.kind}};
  if (!piece.type.is_nil()) {
    edit.push_back({name, keys::type, piece.type});
  }
  const std::array own{keys::kind, keys::type,  keys::location, keys::x,
                       keys::y,    board_x_key, board_y_key};
  for (const auto& [key, value] : piece.model ? world.stats(*piece.model) : std::vector<Stat>()) {
    if (!is_engines_key(key) && std::ranges::count(own, key) == 0) {
      edit.push_back({name, key, value});
    }
  }
  return edit;
}

void append_portal(Edit& edit, const World& world, const EntityId& from, const EntityId& to,
                   const Text& layer) {
  const std::string prefix = layer == default_layer ? "" : layer.str() + ":";
  const EntityId name = fresh_name(world, prefix + from.str() + ">" + to.str());
  edit.insert(edit.end(), {{name, keys::kind, kinds::portal},
                           {name, keys::origin, from},
                           {name, keys::destination, to},
                           {name, keys::layer, layer}});
}

/// From a cell to those that it gets portals to, row by row.
std::vector<QPoint> steps_for(Grid::Portals portals) {
  if (portals == Grid::Portals::none) {
    return {};
  }
  if (portals == Grid::Portals::orthogonal) {
    return {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
  }
  return {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
}

}  // namespace

bool is_same_sort(const Piece& one, const Piece& other) {
  return one.kind == other.kind && one.type == other.type && one.owner == other.owner;
}

std::vector<Piece> pieces_of(const World& world) {
  constexpr std::size_t most_of_a_kind = 40;
  std::vector<Piece> pieces;
  for (const Text& kind : {kinds::place, kinds::thing}) {
    std::vector<Piece> found{{kind}};
    for (const EntityId& entity : world.all(kind)) {
      const Value& type = world.get(entity, keys::type);
      if (!type.is(ValueType::text) || found.size() == most_of_a_kind) {
        continue;
      }
      const Piece piece{kind, type, world.get(entity, keys::owner), entity};
      const auto is_alike = [&piece](const Piece& one) { return is_same_sort(one, piece); };
      if (std::ranges::none_of(found, is_alike) && world.is(entity, kind)) {
        found.push_back(piece);
      }
    }
    std::ranges::sort(found, {}, [](const Piece& one) { return std::tie(one.owner, one.type); });
    pieces.insert(pieces.end(), found.begin(), found.end());
  }
  return pieces;
}

Edit put_place(const EntityId& place, QPointF centre) {
  const auto rounded = [](double number) { return std::round(number * 100) / 100; };
  return {{place, board_x_key, rounded(centre.x())}, {place, board_y_key, rounded(centre.y())}};
}

Edit add_free_place(const World& world, const Piece& piece, QPointF centre) {
  const EntityId name = numbered_name(world, piece);
  Edit edit = new_entity(world, piece, name);
  std::ranges::copy(put_place(name, centre), std::back_inserter(edit));
  return edit;
}

Edit add_tile(const World& world, const Piece& piece, QPoint cell) {
  const EntityId name = tile_name(world, cell);
  Edit edit = new_entity(world, piece, name);
  edit.insert(edit.end(), {{name, keys::x, cell.x()}, {name, keys::y, cell.y()}});
  return edit;
}

Edit add_thing(const World& world, const Piece& piece, const Value& location) {
  const EntityId name = numbered_name(world, piece);
  Edit edit = new_entity(world, piece, name);
  if (!location.is_nil()) {
    edit.push_back({name, keys::location, location});
  }
  return edit;
}

Edit add_portals(const World& world, const EntityId& from, const EntityId& to, const Text& layer,
                 bool both_ways) {
  Edit edit;
  if (std::ranges::count(world.neighbours(from, layer), to) == 0) {
    append_portal(edit, world, from, to, layer);
  }
  if (both_ways && std::ranges::count(world.neighbours(to, layer), from) == 0) {
    append_portal(edit, world, to, from, layer);
  }
  return edit;
}

Edit add_grid(const World& world, const QRect& cells, Grid::Portals portals, const Text& layer) {
  const std::vector<QPoint> steps = steps_for(portals);
  Edit tiles;
  Edit ways;
  for (int y = cells.top(); y <= cells.bottom(); ++y) {
    for (int x = cells.left(); x <= cells.right(); ++x) {
      const QPoint cell(x, y);
      std::ranges::copy(add_tile(world, {kinds::place}, cell), std::back_inserter(tiles));
      for (const QPoint step : steps) {
        if (cells.contains(cell + step)) {
          append_portal(ways, world, tile_name(world, cell), tile_name(world, cell + step), layer);
        }
      }
    }
  }
  std::ranges::move(ways, std::back_inserter(tiles));
  return tiles;
}

}  // namespace elsewhen::ide
