#include "elsewhen/grid.h"

#include <array>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {
namespace {

constexpr std::int64_t most_places = 2'000'000;

using Offset = std::pair<std::int64_t, std::int64_t>;

std::span<const Offset> offsets(Grid::Portals portals, std::int64_t y) {
  static constexpr std::array<Offset, 8> around{
      {{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};
  static constexpr std::array<std::array<Offset, 6>, 2> of_even_and_odd_rows{
      {{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {1, -1}, {1, 1}}},
       {{{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}}}}};
  if (portals == Grid::Portals::hexagonal) {
    return of_even_and_odd_rows.at(static_cast<std::size_t>(y % 2));
  }
  if (portals == Grid::Portals::none) {
    return {};
  }
  return std::span(around).first(portals == Grid::Portals::orthogonal ? 4 : 8);
}

}  // namespace

std::vector<EntityId> lay_grid(Editor& editor, const Grid& grid) {
  if (grid.width < 1 || grid.height < 1 || grid.width > most_places / grid.height) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a grid must have 1 to {} places, and cannot be {} by {}", most_places,
                            grid.width, grid.height));
  }
  std::vector<EntityId> places;
  std::vector<Stat> stats{{keys::x, nil}, {keys::y, nil}};
  stats.insert(stats.end(), grid.stats.begin(), grid.stats.end());
  for (std::int64_t y = 1; y <= grid.height; ++y) {
    for (std::int64_t x = 1; x <= grid.width; ++x) {
      stats[0].value = x;
      stats[1].value = y;
      const EntityId name = grid.name ? grid.name(x, y) : EntityId(fmt::format("{},{}", x, y));
      places.push_back(editor.create(kinds::place, name, stats));
    }
  }

  const std::vector<Stat> portal_stats{{keys::layer, grid.layer}};
  for (std::int64_t index = 0; index < std::ssize(places); ++index) {
    for (const auto& [right, down] : offsets(grid.portals, (index / grid.width) + 1)) {
      const std::int64_t column = (index % grid.width) + right;
      const std::int64_t row = (index / grid.width) + down;
      if (column >= 0 && column < grid.width && row >= 0 && row < grid.height) {
        editor.connect(places[static_cast<std::size_t>(index)],
                       places[static_cast<std::size_t>((row * grid.width) + column)], portal_stats);
      }
    }
  }
  return places;
}

}  // namespace elsewhen
