#pragma once

#include <vector>

#include "elsewhen/value.h"

namespace elsewhen {

/// What one source of one modifier did to a value.
struct Modification {
  Text rule;  ///< A key of Rulebook::modifiers().
  EntityId source;
  Value before;
  Value after;

  friend bool operator==(const Modification&, const Modification&) = default;
};

/// A stat as its modifiers leave it.
struct EffectiveValue {
  Value value;
  std::vector<Modification> modifications{};  ///< In order. Only those that changed it.
};

}  // namespace elsewhen
