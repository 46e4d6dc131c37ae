#include "map_reader.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include <QPolygonF>

#include "elsewhen/stats.h"
#include "elsewhen/tiled.h"

#include "board_stats.h"
#include "graph_layout.h"
#include "sketch.h"

namespace elsewhen::ide {
namespace {

/// Coordinates beyond this would overflow pixels.
constexpr double furthest = 1e6;
/// Those of a sketch are scaled first, and may be metres on the Earth.
constexpr double furthest_in_a_sketch = 1e15;

std::optional<double> number_in(const Value& value, double most) {
  return value.is_number() && std::abs(value.as_real()) <= most ? std::optional(value.as_real())
                                                                : std::nullopt;
}

std::optional<QPointF> point_in(const World& world, const EntityId& place, const Key& across,
                                const Key& down) {
  const double most = across == keys::x ? furthest_in_a_sketch : furthest;
  const std::optional<double> x = number_in(world.get(place, across), most);
  const std::optional<double> y = x ? number_in(world.get(place, down), most) : std::nullopt;
  return x && y ? std::optional(QPointF(*x, *y)) : std::nullopt;
}

/// A hidden tile still has its room on the grid.
bool is_left_out(const World& world, const Look& look, const EntityId& place) {
  return world.get(place, keys::x).is_nil() && look.appearance(world, place).hidden;
}

bool is_whole(QPointF point) {
  return std::abs(point.x()) <= furthest && std::abs(point.y()) <= furthest &&
         point == QPointF(point.toPoint());
}

/// Coordinates that are far apart, or not whole, are those of a sketch.
bool looks_like_a_grid(const QPolygonF& points) {
  const QRectF span = points.boundingRect().adjusted(0, 0, 1, 1);
  return std::ranges::all_of(points, is_whole) &&
         span.width() * span.height() <= std::max(400.0, 12.0 * static_cast<double>(points.size()));
}

void put_on_grid(BoardMap& map, Points& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::optional<QPointF> point = std::exchange(points[i], std::nullopt);
    if (point && is_whole(*point) && !map.by_cell.contains(point->toPoint())) {
      const QPoint cell = point->toPoint();
      map.places[i].cell = cell;
      map.by_cell.insert(cell, i);
      map.cells |= QRect(cell, cell);
      points[i] = map.centre_of(cell);
    }
  }
}

/// Grids have tens of thousands of portals, and nothing is drawn of them.
bool may_have_drawn_ways(const World& world, const EntityId& place) {
  return !world.get(place, keys::x).is(ValueType::integer) ||
         !world.get(world_entity, drawn_in_key).is_nil();
}

auto ends_of(const BoardMap::Way& way) {
  return std::pair(std::min(way.from, way.to), std::max(way.from, way.to));
}

std::vector<BoardMap::Way> portals_of(const World& world, BoardMap& map) {
  std::vector<BoardMap::Way> portals;
  map.layers = {default_layer};
  for (std::size_t from = 0; from < map.places.size(); ++from) {
    const bool is_drawn = may_have_drawn_ways(world, map.places[from].id);
    for (const Link& link : world.exits(map.places[from].id)) {
      if (const auto to = map.by_name.find(link.far_end); to != map.by_name.end()) {
        const auto layer = static_cast<std::size_t>(std::ranges::find(map.layers, link.layer) -
                                                    map.layers.begin());
        if (layer == map.layers.size()) {
          map.layers.push_back(link.layer);
        }
        portals.push_back({from, to->second, layer, link.portal});
        if (is_drawn) {
          read_drawing(world, portals.back());
        }
      }
    }
  }
  std::ranges::stable_sort(
      portals, {}, [](const BoardMap::Way& way) { return std::pair(ends_of(way), way.layer); });
  return portals;
}

void find_ways(const World& world, BoardMap& map) {
  std::ptrdiff_t first_beside = 0;
  for (BoardMap::Way& portal : portals_of(world, map)) {
    if (!map.ways.empty() && ends_of(map.ways.back()) != ends_of(portal)) {
      first_beside = std::ssize(map.ways);
    }
    const std::span beside(map.ways.begin() + first_beside, map.ways.end());
    const auto there = std::ranges::find_if(beside, [&portal](const BoardMap::Way& way) {
      return !way.back && way.layer == portal.layer && way.from != portal.from &&
             look_alike(way, portal);
    });
    if (there != beside.end()) {
      there->back = portal.portal;
    } else {
      portal.lane =
          static_cast<int>(std::ranges::count(beside, QPolygonF(), &BoardMap::Way::bends));
      map.ways.push_back(std::move(portal));
    }
  }
}

/// From a cell to half of its neighbours.
std::vector<QPoint> steps_from(const BoardMap& map, QPoint cell) {
  std::vector<QPoint> steps{{1, 0}, {0, 1}};
  if (map.tile_grid) {
    steps.clear();
    for (const auto [row, column] : map.tile_grid->later_neighbours({cell.y() - 1, cell.x() - 1})) {
      steps.push_back(QPoint(column + 1, row + 1) - cell);
    }
  } else if (map.is_hexagonal()) {
    steps.emplace_back(cell.y() % 2 == 0 ? 1 : -1, 1);
  }
  return steps;
}

enum class Touch : std::uint8_t { at_sides, at_corners };

/// The pairs of tiles that touch so, in the order of the map's ways.
std::vector<std::pair<std::size_t, std::size_t>> touching(const BoardMap& map, Touch touch) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (auto tile = map.by_cell.begin(); tile != map.by_cell.end(); ++tile) {
    for (const QPoint step : touch == Touch::at_corners ? std::vector<QPoint>{{1, 1}, {-1, 1}}
                                                        : steps_from(map, tile.key())) {
      if (const auto other = map.by_cell.find(tile.key() + step); other != map.by_cell.end()) {
        pairs.emplace_back(std::minmax(*tile, *other));
      }
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// Where most such neighbours are joined, the grid stands for their portals and shows the gaps.
void find_walls(BoardMap& map, Touch touch) {
  std::vector<BoardMap::Way*> joined;
  std::vector<BoardMap::Wall> walls;
  const auto is_on_map = [](const BoardMap::Way& way) { return way.layer == 0; };
  const std::size_t layer = std::ranges::any_of(map.ways, is_on_map) ? 0 : 1;
  for (const auto& ends : touching(map, touch)) {
    const auto between = std::ranges::equal_range(map.ways, ends, {}, ends_of);
    const auto way = std::ranges::find(between, layer, &BoardMap::Way::layer);
    if (way == between.end() || way->is_wire) {
      walls.push_back({ends.first, ends.second});
    } else {
      joined.push_back(&*way);
    }
  }
  if (joined.size() > walls.size()) {
    for (BoardMap::Way* way : joined) {
      way->implied = way->back.has_value();
    }
    map.walls.insert(map.walls.end(), walls.begin(), walls.end());
  }
}

void fit_grid(BoardMap& map, Points& points) {
  put_on_grid(map, points);
  for (BoardMap::Way& way : map.ways) {
    way.bends.clear();
  }
  find_walls(map, Touch::at_sides);
  if (!map.is_hexagonal() && !map.is_lined() && !map.tile_grid) {
    find_walls(map, Touch::at_corners);
  }
}

/// A free place lies where it was dragged, or else where that is on record, or else where its
/// sketch has it, or else where it was laid out before.
void recall_points(const World& world, const BoardMap& map, const BoardMemory& memory,
                   Points& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const BoardMap::Place& place = map.places[i];
    if (place.cell) {
      continue;
    }
    if (const auto dragged = memory.dragged.find(place.id); dragged != memory.dragged.end()) {
      points[i] = dragged->second;
    } else if (const auto recorded = point_in(world, place.id, board_x_key, board_y_key)) {
      points[i] = recorded;
    } else if (const auto known = memory.laid_out.find(place.id);
               !points[i] && known != memory.laid_out.end()) {
      points[i] = known->second;
    }
  }
}

Neighbours graph_of(const BoardMap& map) {
  Neighbours graph(map.places.size());
  for (const BoardMap::Way& way : map.ways) {
    if (way.lane == 0 && way.from != way.to) {
      graph[way.from].push_back(way.to);
      graph[way.to].push_back(way.from);
    }
  }
  return graph;
}

/// Gives each place its point as its centre, and lays out those that have none.
void set_centres(BoardMap& map, const Points& points, BoardMemory& memory) {
  QPolygonF centres = known_among(points);
  if (std::cmp_less(centres.size(), points.size())) {
    const std::vector<QPointF> all = lay_out(graph_of(map), points);
    centres = QList(all.begin(), all.end());
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    map.places[i].centre = centres[static_cast<qsizetype>(i)];
    if (!points[i]) {
      memory.laid_out[map.places[i].id] = map.places[i].centre;
    }
  }
}

/// Whether an imported graph was made as a grid: its portals join only places that touch.
bool is_lattice(const BoardMap& map, const Points& points) {
  const QPolygonF known = known_among(points);
  return std::cmp_equal(known.size(), points.size()) && looks_like_a_grid(known) &&
         std::ranges::all_of(map.ways, [&points](const BoardMap::Way& way) {
           const QPointF step = points[way.to].value() - points[way.from].value();
           return std::abs(step.x()) <= 1 && std::abs(step.y()) <= 1;
         });
}

void choose_style(const World& world, const BoardLook& look, const Points& points, BoardMap& map) {
  using Style = BoardLook::Style;
  map.tiled = world.get(world_entity, tiled_key);
  if (!map.tiled.at("orientation").is_nil()) {
    map.tile_grid.emplace(map.tiled);
    for (const auto [x, y] : map.tile_grid->outline()) {
      map.cell_outline << QPointF(x, y) / map.pixels_in_unit();
    }
  } else if (map.is_imported) {
    const bool is_grid = world.get(world_entity, drawn_in_key).is_nil() && is_lattice(map, points);
    map.style = is_grid ? look.style.value_or(Style::tiles) : Style::graph;
    map.y_up = world.get(world_entity, "y_up").is_true() || (is_grid && look.y_up);
  } else {
    map.style =
        look.style.value_or(looks_like_a_grid(known_among(points)) ? Style::tiles : Style::graph);
    map.y_up = look.y_up;
  }
}

}  // namespace

std::size_t map_signature(const World& world, const Look& look) {
  std::size_t signature = 0;
  const auto mix = [&signature](std::size_t part) {
    signature = (std::rotl(signature, 23) ^ part) * 0x9E3779B97F4A7C15U;
  };
  for (const EntityId& place : world.all(kinds::place)) {
    mix(is_left_out(world, look, place) ? 0 : place.name().table_hash());
    for (const auto& point : {point_in(world, place, keys::x, keys::y),
                              point_in(world, place, board_x_key, board_y_key)}) {
      mix(point ? std::bit_cast<std::uint64_t>(point->x()) : 1);
      mix(point ? std::bit_cast<std::uint64_t>(point->y()) : 1);
    }
    const bool is_drawn = may_have_drawn_ways(world, place);
    mix(is_drawn ? drawing_signature(world, place) : 0);
    for (const Link& link : world.exits(place)) {
      mix(is_drawn ? drawing_signature(world, link.portal) : 0);
      mix(link.layer.table_hash());
      mix(link.far_end.name().table_hash());
      mix(link.portal.name().table_hash());
    }
  }
  return signature;
}

BoardMap map_of(const World& world, const Look& look, bool is_imported, BoardMemory& memory) {
  BoardMap map;
  map.is_imported = is_imported;
  Points points;
  for (const EntityId& place : world.all(kinds::place)) {
    if (world.is(place, kinds::place) && !is_left_out(world, look, place)) {
      map.by_name.emplace(place, map.places.size());
      map.places.push_back({place});
      points.push_back(point_in(world, place, keys::x, keys::y));
    }
  }
  find_ways(world, map);
  choose_style(world, look.board(), points, map);
  for (BoardMap::Way& way : map.ways) {
    way.is_wire = look.board().wire(map.layers[way.layer]) != nullptr;
  }
  if (map.style == BoardLook::Style::graph) {
    map.has_rooms = std::ranges::any_of(map.places, [&](const BoardMap::Place& place) {
      return !look.appearance(world, place.id).sprite.empty();
    });
    fit_sketch(world, map, points);
  } else {
    fit_grid(map, points);
  }
  recall_points(world, map, memory, points);
  set_centres(map, points, memory);
  map.measure();
  return map;
}

}  // namespace elsewhen::ide
