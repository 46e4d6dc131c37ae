#pragma once

#include <vector>

#include "elsewhen/world.h"

namespace elsewhen {

/// A rule's `on`: which entities are its subjects.
class Selector {
public:
  Selector() = default;
  /// Throws an Error if `on` has none of the forms that RuleDeclaration lists.
  explicit Selector(const Value& on);

  /// Whether the rule has no `on`. It then suits every subject, and its own is the world.
  bool is_open() const { return open_; }
  bool goes_by_membership() const { return !characters_.empty(); }
  bool suits(const World& world, const EntityId& entity) const;
  /// In natural order.
  std::vector<EntityId> subjects(const World& world) const;

private:
  bool open_ = true;
  std::vector<Text> types_;
  std::vector<Text> names_;
  std::vector<Text> characters_;
};

}  // namespace elsewhen
