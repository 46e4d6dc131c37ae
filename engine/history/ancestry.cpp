#include "elsewhen/ancestry.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace elsewhen {

Moment end_of_turn(const History& history, BranchId branch, Turn turn) {
  return {branch, turn, history.moves(branch, turn).back().last_tick};
}

Moment as_recorded(const History& history, Moment moment) {
  for (auto fork = history.branch(moment.branch).fork; fork && moment.time() <= fork->time();
       fork = history.branch(moment.branch).fork) {
    moment.branch = fork->parent;
  }
  return moment;
}

std::optional<Time> last_shared_time(const History& history, BranchId one, BranchId other) {
  Time shared = history.branch(one).tip;
  while (one != other) {
    // A parent is older than its children, so the younger branch is no ancestor of the other.
    if (one < other) {
      std::swap(one, other);
    }
    const std::optional<ForkPoint> fork = history.branch(one).fork;
    if (!fork) {
      return std::nullopt;
    }
    shared = std::min(shared, fork->time());
    one = fork->parent;
  }
  return shared;
}

std::string moment_name(const History& history, const Moment& moment) {
  const Branch branch = history.branch(moment.branch);
  const std::string turn = fmt::format("{}@{}", branch.label.name, moment.turn.number);
  const bool at_end =
      moment.turn <= branch.tip.turn && moment == end_of_turn(history, moment.branch, moment.turn);
  return at_end ? turn : fmt::format("{}.{}", turn, moment.tick.number);
}

}  // namespace elsewhen
