#pragma once

#include <vector>

#include "elsewhen/world.h"

namespace elsewhen {

/// A stat on which two worlds disagree.
struct Difference {
  EntityId entity;
  Key key;
  Value left;
  Value right;

  friend bool operator==(const Difference&, const Difference&) = default;
};

/// By entity and then key, in natural order.
std::vector<Difference> differences(const World& left, const World& right);

}  // namespace elsewhen
