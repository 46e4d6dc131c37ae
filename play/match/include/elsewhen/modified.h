#pragma once

#include <string>
#include <vector>

#include "elsewhen/match.h"

/// What modifiers make of the stats at a moment, which may be any tick.

namespace elsewhen {

struct AppliedModifier {
  Modification modification;
  std::string description{};
  Text code{};  ///< `file:line`. Empty for one written in C++.
};

struct ModifiedStat {
  Key key;
  Value stored{};
  Value effective{};
  std::vector<AppliedModifier> modifiers{};  ///< In order. Only those that changed it.
  /// Why a modifier could not answer, if one could not. The effective value is nil then.
  std::string failure{};
};

/// The stat need never have been stored. Rules that this program cannot load have no modifiers.
ModifiedStat modified_stat(Match& match, const Moment& at, const EntityId& entity, const Key& key);

/// Those of the entity's stats that some modifier changes, by key.
std::vector<ModifiedStat> modified_stats(Match& match, const Moment& at, const EntityId& entity);

}  // namespace elsewhen
