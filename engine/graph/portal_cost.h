#pragma once

#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/paths.h"

namespace elsewhen {

/// What the terrain asks for passing a portal, or none if it is shut. Throws an Error if that is
/// negative or not finite.
inline std::optional<double> cost_of(const EntityId& portal, const Terrain& terrain) {
  const std::optional<double> cost = terrain.cost ? terrain.cost(portal) : 1;
  if (cost && (!std::isfinite(*cost) || *cost < 0)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the portal '{}' has {}, and its cost or capacity must be 0 or more",
                            portal.view(), *cost));
  }
  return cost;
}

}  // namespace elsewhen
