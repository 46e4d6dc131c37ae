#pragma once

#include <memory>
#include <optional>
#include <set>

#include "elsewhen/modified.h"

namespace elsewhen {

/// Asks for effective values on a world of its own, so that it can stand inside a step.
class ModifierProbe {
public:
  ModifierProbe(Match& match, const Moment& at);

  /// The stats that the game has modifiers for.
  std::set<Key> keys() const;
  ModifiedStat ask(const EntityId& entity, const Key& key);

private:
  Match* match_;
  Moment at_;
  std::shared_ptr<const Rulebook> rules_;
  /// The world is copied only once a modifier must be asked.
  World world_;
  std::optional<Journal> journal_;
  std::optional<Referee> referee_;
};

}  // namespace elsewhen
