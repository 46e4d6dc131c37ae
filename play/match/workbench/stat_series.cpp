#include <algorithm>
#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/workbench.h"

namespace elsewhen {

std::vector<StatPoint> stat_series(const Match& match, BranchId branch, const EntityId& entity,
                                   const Key& key, Turn first, Turn last) {
  const History& history = match.history();
  first = std::max(first, Turn(0));
  last = std::min(last, history.branch(branch).tip.turn);
  if (last < first) {
    return {};
  }
  std::vector<StatPoint> points{{first, nil}};
  for (auto& [turn, value] :
       history.values(end_of_turn(history, branch, last), entity, key, first)) {
    if (turn <= first) {
      points.back().value = std::move(value);
    } else if (value != points.back().value) {
      points.push_back({turn, std::move(value)});
    }
  }
  return points;
}

}  // namespace elsewhen
