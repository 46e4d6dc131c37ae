#include "elsewhen/tile_grid.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace elsewhen {
namespace {

using Point = TileGrid::Point;

int size_in(const Value& value, int least) {
  constexpr std::int64_t largest = 1'000'000;
  return value.is(ValueType::integer)
             ? static_cast<int>(std::clamp<std::int64_t>(value.as_integer(), least, largest))
             : least;
}

int whole_below(double number) {
  constexpr double furthest = 1e9;
  return static_cast<int>(std::floor(std::clamp(number, -furthest, furthest)));
}

/// How far a point is from the centre of a convex outline, in a measure that is 1 on the outline.
double reach_of(const std::vector<Point>& outline, Point point) {
  double reach = 0;
  Point from = outline.back();
  for (const Point& to : outline) {
    if (const double side = from.x * to.y - from.y * to.x; side > 0) {
      reach = std::max(reach, (point.x * (to.y - from.y) - point.y * (to.x - from.x)) / side);
    }
    from = to;
  }
  return reach;
}

}  // namespace

TileGrid::TileGrid(const Value& tiled)
    : width_(size_in(tiled.at("tilewidth"), 1)),
      height_(size_in(tiled.at("tileheight"), 1)),
      shifts_columns_(tiled.at("staggeraxis") == Value("x")),
      shifts_even_(tiled.at("staggerindex") == Value("even")) {
  const Value& name = tiled.at("orientation");
  if (name == Value("isometric")) {
    orientation_ = Orientation::isometric;
    origin_ = std::floor(size_in(tiled.at("height"), 0) * (width_ / 2.0));
  } else if (name == Value("staggered") || name == Value("hexagonal")) {
    const bool has_side = name == Value("hexagonal");
    orientation_ = has_side ? Orientation::hexagonal : Orientation::staggered;
    // Tiled keeps every corner on a whole pixel.
    int& along = shifts_columns_ ? width_ : height_;
    int& across = shifts_columns_ ? height_ : width_;
    side_ = has_side ? std::min(size_in(tiled.at("hexsidelength"), 0), along) : 0;
    along = std::max(2, along - (along - side_) % 2);
    across = std::max(2, across - across % 2);
  }
}

int TileGrid::line_step() const {
  return ((shifts_columns_ ? width_ : height_) + side_) / 2;
}

Point TileGrid::centre_of(Cell cell) const {
  const double column = cell.column;
  const double row = cell.row;
  if (orientation_ == Orientation::orthogonal) {
    return {(column + 0.5) * width_, (row + 0.5) * height_};
  }
  if (orientation_ == Orientation::isometric) {
    return project({(column + 0.5) * height_, (row + 0.5) * height_});
  }
  if (shifts_columns_) {
    return {column * line_step() + width_ / 2.0,
            (row + (is_shifted(cell.column) ? 1 : 0.5)) * height_};
  }
  return {(column + (is_shifted(cell.row) ? 1 : 0.5)) * width_, row * line_step() + height_ / 2.0};
}

TileGrid::Cell TileGrid::cell_at(Point point) const {
  if (orientation_ == Orientation::orthogonal) {
    return {whole_below(point.y / height_), whole_below(point.x / width_)};
  }
  if (orientation_ == Orientation::isometric) {
    const double across = (point.x - origin_) / width_;
    return {whole_below(point.y / height_ - across), whole_below(point.y / height_ + across)};
  }
  const int row = whole_below(point.y / (shifts_columns_ ? height_ : line_step()));
  const int column = whole_below(point.x / (shifts_columns_ ? line_step() : width_));
  const std::vector<Point> corners = outline();
  Cell nearest;
  double least = std::numeric_limits<double>::max();
  for (const Cell cell : {Cell{row, column}, Cell{row, column - 1}, Cell{row - 1, column},
                          Cell{row - 1, column - 1}}) {
    const Point centre = centre_of(cell);
    if (const double reach = reach_of(corners, {point.x - centre.x, point.y - centre.y});
        reach < least) {
      least = reach;
      nearest = cell;
    }
  }
  return nearest;
}

std::vector<Point> TileGrid::outline() const {
  const double x = width_ / 2.0;
  const double y = height_ / 2.0;
  const double side = side_ / 2.0;
  if (orientation_ == Orientation::orthogonal) {
    return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
  }
  if (side_ == 0) {
    return {{0, -y}, {x, 0}, {0, y}, {-x, 0}};
  }
  if (shifts_columns_) {
    return {{-side, -y}, {side, -y}, {x, 0}, {side, y}, {-side, y}, {-x, 0}};
  }
  return {{0, -y}, {x, -side}, {x, side}, {0, y}, {-x, side}, {-x, -side}};
}

std::vector<TileGrid::Cell> TileGrid::later_neighbours(Cell cell) const {
  const auto [row, column] = cell;
  if (orientation_ == Orientation::orthogonal || orientation_ == Orientation::isometric) {
    return {{row, column + 1}, {row + 1, column}};
  }
  std::vector<Cell> cells;
  if (shifts_columns_) {
    cells.push_back({row, column + 1});
    if (is_shifted(column)) {
      cells.insert(cells.end(), {{row + 1, column - 1}, {row + 1, column + 1}});
    }
  } else {
    cells = {{row + 1, column}, {row + 1, column + (is_shifted(row) ? 1 : -1)}};
  }
  if (orientation_ == Orientation::hexagonal) {
    cells.push_back(shifts_columns_ ? Cell{row + 1, column} : Cell{row, column + 1});
  }
  return cells;
}

Point TileGrid::project(Point point) const {
  if (orientation_ != Orientation::isometric) {
    return point;
  }
  return {origin_ + (point.x - point.y) / height_ * width_ / 2, (point.x + point.y) / 2};
}

Point TileGrid::anchor_of(std::string_view alignment) const {
  if (alignment.empty() || alignment == "unspecified") {
    return {orientation_ == Orientation::isometric ? 0.5 : 0, 1};
  }
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left") || alignment.ends_with("right")) {
    anchor.x = alignment.ends_with("left") ? 0 : 1;
  }
  if (alignment.starts_with("top") || alignment.starts_with("bottom")) {
    anchor.y = alignment.starts_with("top") ? 0 : 1;
  }
  return anchor;
}

}  // namespace elsewhen
