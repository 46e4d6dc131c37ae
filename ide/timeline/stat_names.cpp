#include "stat_names.h"

#include <algorithm>
#include <iterator>

#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

namespace elsewhen::ide {

QString name_of(const StatName& stat) {
  return to_qt(stat.entity) + '.' + to_qt(stat.key);
}

std::vector<StatName> stats_of(const World& world, const EntityId& entity, StatKinds kinds) {
  std::vector<StatName> found;
  for (const Stat& stat : world.stats(entity)) {
    const bool is_engines = stat.key == keys::kind || stat.key == keys::type ||
                            (is_engines_key(stat.key) && stat.key != keys::score);
    if (!is_engines && (kinds == StatKinds::all || stat.value.is_number())) {
      found.push_back({entity, stat.key});
    }
  }
  return found;
}

std::vector<StatName> common_stats(const World& world, StatKinds kinds) {
  std::vector<StatName> stats = stats_of(world, world_entity, kinds);
  for (const EntityId& player : players_of(world)) {
    std::ranges::copy(stats_of(world, player, kinds), std::back_inserter(stats));
  }
  return stats;
}

std::vector<StatName> starting_stats(const Frame& frame, StatKinds kinds) {
  const std::vector<StatName>& chosen = frame.game->look.charts();
  return chosen.empty() ? common_stats(*frame.world, kinds) : chosen;
}

}  // namespace elsewhen::ide
