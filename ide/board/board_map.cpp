#include "board_map.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include <QLineF>
#include <QPolygonF>

#include "elsewhen/stats.h"

#include "graph_layout.h"

namespace elsewhen::ide {
namespace {

constexpr double hexagon_row = std::numbers::sqrt3 / 2;
/// Rooms lie closer than dots, which leaves more of the screen for their art.
constexpr double room_spacing = 1.65;
/// Coordinates beyond this would overflow pixels.
constexpr double furthest = 1e6;

std::optional<double> number_in(const Value& value) {
  const bool is_number = value.is(ValueType::integer) || value.is(ValueType::real);
  return is_number && std::abs(value.as_real()) <= furthest ? std::optional(value.as_real())
                                                            : std::nullopt;
}

std::optional<QPointF> point_in(const World& world, const EntityId& place, const Key& across,
                                const Key& down) {
  const std::optional<double> x = number_in(world.get(place, across));
  const std::optional<double> y = x ? number_in(world.get(place, down)) : std::nullopt;
  return x && y ? std::optional(QPointF(*x, *y)) : std::nullopt;
}

/// A hidden tile still has its room on the grid.
bool is_left_out(const World& world, const Look& look, const EntityId& place) {
  return world.get(place, keys::x).is_nil() && look.appearance(world, place).hidden;
}

using Points = std::vector<std::optional<QPointF>>;

QPolygonF known_among(const Points& points) {
  QPolygonF known;
  for (const auto& point : points) {
    if (point) {
      known.push_back(*point);
    }
  }
  return known;
}

bool is_whole(QPointF point) {
  return point == QPointF(point.toPoint());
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

/// Scales a sketch so that its places are about as far apart as those that are laid out.
void spread(const BoardMap& map, Points& points) {
  const QPolygonF known = known_among(points);
  const QRectF span = known.boundingRect();
  const auto gaps = static_cast<double>(std::max<qsizetype>(known.size() - 1, 1));
  const double typical = std::max(std::sqrt(span.width() * span.height() / gaps),
                                  std::max(span.width(), span.height()) / gaps);
  const double spacing = map.has_rooms ? room_spacing : place_spacing;
  const double scale = typical > 1e-9 ? spacing / typical : 1;
  for (auto& point : points) {
    if (point) {
      const QPointF offset = (*point - span.topLeft()) * scale;
      point = QPointF(offset.x(), map.y_up ? -offset.y() : offset.y());
    }
  }
}

auto ends_of(const BoardMap::Way& way) {
  return std::pair(std::min(way.from, way.to), std::max(way.from, way.to));
}

std::vector<BoardMap::Way> portals_of(const World& world, BoardMap& map) {
  std::vector<BoardMap::Way> portals;
  map.layers = {default_layer};
  for (std::size_t from = 0; from < map.places.size(); ++from) {
    for (const Link& link : world.exits(map.places[from].id)) {
      if (const auto to = map.by_name.find(link.far_end); to != map.by_name.end()) {
        const auto layer = static_cast<std::size_t>(std::ranges::find(map.layers, link.layer) -
                                                    map.layers.begin());
        if (layer == map.layers.size()) {
          map.layers.push_back(link.layer);
        }
        portals.push_back({from, to->second, layer, link.portal});
      }
    }
  }
  std::ranges::stable_sort(
      portals, {}, [](const BoardMap::Way& way) { return std::pair(ends_of(way), way.layer); });
  return portals;
}

void find_ways(const World& world, BoardMap& map) {
  for (BoardMap::Way& portal : portals_of(world, map)) {
    BoardMap::Way* last = map.ways.empty() ? nullptr : &map.ways.back();
    const bool is_beside = last != nullptr && ends_of(*last) == ends_of(portal);
    if (is_beside && last->layer == portal.layer && last->from != portal.from && !last->back) {
      last->back = portal.portal;
    } else {
      portal.lane = is_beside ? last->lane + 1 : 0;
      map.ways.push_back(std::move(portal));
    }
  }
}

/// The pairs of tiles that share a side, or else just a corner, in the order of the map's ways.
std::vector<std::pair<std::size_t, std::size_t>> touching(const BoardMap& map, bool at_corners) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (auto tile = map.by_cell.begin(); tile != map.by_cell.end(); ++tile) {
    std::vector<QPoint> steps{{1, 0}, {0, 1}};
    if (at_corners) {
      steps = {{1, 1}, {-1, 1}};
    } else if (map.is_hexagonal()) {
      steps.emplace_back(tile.key().y() % 2 == 0 ? 1 : -1, 1);
    }
    for (const QPoint step : steps) {
      if (const auto other = map.by_cell.find(tile.key() + step); other != map.by_cell.end()) {
        pairs.emplace_back(std::minmax(*tile, *other));
      }
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// Where most such neighbours are joined, the grid stands for their portals and shows the gaps.
void find_walls(BoardMap& map, bool at_corners) {
  std::vector<BoardMap::Way*> joined;
  std::vector<BoardMap::Wall> walls;
  const auto is_on_map = [](const BoardMap::Way& way) { return way.layer == 0; };
  const std::size_t layer = std::ranges::any_of(map.ways, is_on_map) ? 0 : 1;
  for (const auto& ends : touching(map, at_corners)) {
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

void place_the_rest(const World& world, BoardMap& map, Points points, BoardMemory& memory) {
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
  QPolygonF centres = known_among(points);
  if (std::cmp_less(centres.size(), points.size())) {
    Neighbours graph(points.size());
    for (const BoardMap::Way& way : map.ways) {
      if (way.lane == 0 && way.from != way.to) {
        graph[way.from].push_back(way.to);
        graph[way.to].push_back(way.from);
      }
    }
    const std::vector<QPointF> all = lay_out(graph, points);
    centres = QList(all.begin(), all.end());
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    map.places[i].centre = centres[static_cast<qsizetype>(i)];
    if (!points[i]) {
      memory.laid_out[map.places[i].id] = map.places[i].centre;
    }
  }
}

}  // namespace

std::size_t BoardMemory::number_of(const Value& type) {
  constexpr std::size_t most = 64;
  const auto number = static_cast<std::size_t>(std::ranges::find(types, type) - types.begin());
  if (number == types.size() && number < most) {
    types.push_back(type);
  }
  return number;
}

const BoardMap::Place* BoardMap::find(const EntityId& place) const {
  const auto found = by_name.find(place);
  return found == by_name.end() ? nullptr : &places[found->second];
}

QPointF BoardMap::centre_of(QPoint cell) const {
  const double y = y_up ? -cell.y() : cell.y();
  return is_hexagonal() ? QPointF(cell.x() + (cell.y() % 2 == 0 ? 0.5 : 0), y * hexagon_row)
                        : QPointF(cell.x(), y);
}

QPoint BoardMap::cell_at(QPointF point) const {
  const double rows = (y_up ? -point.y() : point.y()) / (is_hexagonal() ? hexagon_row : 1);
  const auto nearest_in = [&](double row) {
    const int y = qRound(row);
    return QPoint(qRound(point.x() - centre_of({0, y}).x()), y);
  };
  return std::ranges::min({nearest_in(std::floor(rows)), nearest_in(std::ceil(rows))}, {},
                          [&](QPoint cell) { return QLineF(centre_of(cell), point).length(); });
}

void BoardMap::measure() {
  grid_bounds = {};
  bounds = {};
  const double half_height = is_hexagonal() ? 1 / std::numbers::sqrt3 : 0.5;
  for (const Place& place : places) {
    if (place.cell) {
      grid_bounds |= QRectF(-0.5, -half_height, 1, 2 * half_height).translated(place.centre);
    } else {
      // A free place has its name, or a crowd, below it.
      bounds |= QRectF(-0.9, -0.9, 1.8, 1.9).translated(place.centre);
    }
  }
  bounds |= grid_bounds;
}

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
    for (const Link& link : world.exits(place)) {
      mix(link.layer.table_hash());
      mix(link.far_end.name().table_hash());
      mix(link.portal.name().table_hash());
    }
  }
  return signature;
}

BoardMap make_map(const World& world, const Look& look, BoardMemory& memory) {
  BoardMap map;
  Points points;
  for (const EntityId& place : world.all(kinds::place)) {
    if (world.is(place, kinds::place) && !is_left_out(world, look, place)) {
      map.by_name.emplace(place, map.places.size());
      map.places.push_back({place});
      points.push_back(point_in(world, place, keys::x, keys::y));
    }
  }
  map.y_up = look.board().y_up;
  map.style = look.board().style.value_or(
      looks_like_a_grid(known_among(points)) ? BoardLook::Style::tiles : BoardLook::Style::graph);
  find_ways(world, map);
  for (BoardMap::Way& way : map.ways) {
    way.is_wire = look.board().wire(map.layers[way.layer]) != nullptr;
  }
  if (map.style == BoardLook::Style::graph) {
    map.has_rooms = std::ranges::any_of(map.places, [&](const BoardMap::Place& place) {
      return !look.appearance(world, place.id).sprite.empty();
    });
    spread(map, points);
  } else {
    put_on_grid(map, points);
    find_walls(map, false);
    if (!map.is_hexagonal()) {
      find_walls(map, true);
    }
  }
  place_the_rest(world, map, std::move(points), memory);
  map.measure();
  return map;
}

}  // namespace elsewhen::ide
