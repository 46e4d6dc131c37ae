#pragma once

#include <map>

#include "elsewhen/rule_shelf.h"

namespace elsewhen {

/// How what a viewer sees differs from the truth at one moment.
class Sight {
public:
  /// Sees nothing amiss, as before the set-up.
  Sight() = default;
  /// The world is as it was when this returns.
  Sight(RuleShelf& shelf, World& truth, Turn turn, const EntityId& viewer);

  /// The stats that the viewer has otherwise, with nil for those that are hidden.
  const std::map<StatName, Value>& overlay() const { return overlay_; }
  /// Whether the game hides more than the engine does by itself.
  bool has_facades() const { return has_facades_; }
  /// Of the world that the viewer sees.
  Hash hash() const { return hash_; }

  Value seen(const StatName& stat, const Value& truth) const {
    const auto found = overlay_.find(stat);
    return found == overlay_.end() ? truth : found->second;
  }

private:
  std::map<StatName, Value> overlay_;
  bool has_facades_ = false;
  Hash hash_ = 0;
};

}  // namespace elsewhen
