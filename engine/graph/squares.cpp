#include "elsewhen/squares.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

[[noreturn]] void refuse_start(const EntityId& start) {
  throw Error(ErrorKind::bad_request, fmt::format("'{}' is not on a grid", start.view()),
              {.advice = "Start from a place whose x and y are whole numbers, or a thing in one."});
}

/// A place on the grid.
struct Spot {
  const Entry* place = nullptr;
  Square square{};
};

Spot spot_of(const World& world, const EntityId& start) {
  const Entry* place = world.find(start);
  if (place != nullptr && !place->square) {
    const Value& location = place->stats.get(keys::location);
    place = location.is(ValueType::entity) ? world.find(location.as_entity()) : nullptr;
  }
  if (place == nullptr || !place->square) {
    refuse_start(start);
  }
  return {place, *place->square};
}

/// Shows `visit` each place after the square, until it returns false or the grid ends.
template <typename Visit>
void walk(const World& world, Square square, Direction direction, const Visit& visit) {
  if (direction.dx == 0 && direction.dy == 0) {
    throw Error(ErrorKind::bad_request, "a direction cannot be 0, 0");
  }
  while (!__builtin_add_overflow(square.x, direction.dx, &square.x) &&
         !__builtin_add_overflow(square.y, direction.dy, &square.y)) {
    const Entry* place = world.find(square);
    if (place == nullptr || !visit(*place)) {
      return;
    }
  }
}

/// `blocker_on` gives what stands in the way on a place, or null.
template <typename BlockerOn>
Slide slide_until(const World& world, const EntityId& start, Direction direction,
                  const BlockerOn& blocker_on) {
  const Spot spot = spot_of(world, start);
  Slide slid{.place = &spot.place->name};
  walk(world, spot.square, direction, [&](const Entry& place) {
    slid.blocker = blocker_on(place);
    if (slid.blocker == nullptr) {
      slid.place = &place.name;
      ++slid.steps;
    }
    return slid.blocker == nullptr;
  });
  return slid;
}

template <typename IsAlike>
std::int64_t longest_of(const World& world, Square through, const IsAlike& is_alike) {
  static constexpr std::array<Direction, 8> there_and_back{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  std::int64_t longest = 0;
  std::int64_t length = 0;
  for (std::size_t index = 0; index < there_and_back.size(); ++index) {
    length = index % 2 == 0 ? 1 : length;
    walk(world, through, there_and_back[index], [&](const Entry& place) {
      const bool goes_on = is_alike(place);
      length += goes_on ? 1 : 0;
      return goes_on;
    });
    longest = std::max(longest, length);
  }
  return longest;
}

}  // namespace

Slide slide(const World& world, const EntityId& start, Direction direction) {
  return slide_until(world, start, direction, [](const Entry& place) {
    return place.contents.empty() ? nullptr : &place.contents.front();
  });
}

Slide slide(const World& world, const EntityId& start, Direction direction, const Key& blocking) {
  return slide_until(world, start, direction, [&blocking](const Entry& place) {
    return place.stats.get(blocking).is_true() ? &place.name : nullptr;
  });
}

std::vector<EntityId> ray(const World& world, const EntityId& start, Direction direction) {
  std::vector<EntityId> places;
  walk(world, spot_of(world, start).square, direction, [&places](const Entry& place) {
    places.push_back(place.name);
    return true;
  });
  return places;
}

std::int64_t longest_line(const World& world, const EntityId& through, const Key& key) {
  const Spot spot = spot_of(world, through);
  if (spot.place->name == through) {
    const Value& wanted = spot.place->stats.get(key);
    return longest_of(world, spot.square,
                      [&](const Entry& place) { return place.stats.get(key) == wanted; });
  }
  const Value& wanted = world.get(through, key);
  return longest_of(world, spot.square, [&](const Entry& place) {
    return !place.contents.empty() && world.get(place.contents.front(), key) == wanted;
  });
}

}  // namespace elsewhen
