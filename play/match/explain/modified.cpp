#include "elsewhen/modified.h"

#include <utility>

#include "modifier_probe.h"

namespace elsewhen {

ModifiedStat modified_stat(Match& match, const Moment& at, const EntityId& entity, const Key& key) {
  return ModifierProbe(match, at).ask(entity, key);
}

std::vector<ModifiedStat> modified_stats(Match& match, const Moment& at, const EntityId& entity) {
  ModifierProbe probe(match, at);
  std::vector<ModifiedStat> stats;
  for (const Key& key : probe.keys()) {
    if (ModifiedStat stat = probe.ask(entity, key); !stat.modifiers.empty()) {
      stats.push_back(std::move(stat));
    }
  }
  return stats;
}

}  // namespace elsewhen
