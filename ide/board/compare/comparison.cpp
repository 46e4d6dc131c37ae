#include "comparison.h"

#include <algorithm>
#include <array>

#include "elsewhen/ancestry.h"
#include "elsewhen/workbench.h"

namespace elsewhen::ide {
namespace {

constexpr std::array counters{keys::serial, keys::idle, keys::next};

bool is_bookkeeping(const Difference& one) {
  return one.entity == world_entity && (one.key == keys::seed || one.key == keys::rules ||
                                        std::ranges::count(counters, one.key) > 0);
}

/// A branch's hashes, turn after turn, without the share of the stats that tell nothing.
class PlainHashes {
public:
  PlainHashes(const Match& match, BranchId branch, Turn first, Turn last)
      : history_(&match.history()), branch_(branch) {
    std::vector<Key> left_out(counters.begin(), counters.end());
    left_out.push_back(keys::options);
    for (const Key& key : left_out) {
      series_.emplace_back(key, stat_series(match, branch, world_entity, key, first, last));
    }
  }

  Hash after(Turn turn) const {
    const std::vector<Move> moves = history_->moves(branch_, turn);
    Hash hash = moves.empty() ? 0 : moves.back().hash;
    for (const auto& [key, points] : series_) {
      const auto later = std::ranges::upper_bound(points, turn, {}, &StatPoint::turn);
      hash -= later == points.begin() ? 0 : stat_hash(world_entity, key, std::prev(later)->value);
    }
    return hash;
  }

private:
  const History* history_;
  BranchId branch_;
  std::vector<std::pair<Key, std::vector<StatPoint>>> series_;
};

}  // namespace

std::vector<Difference> telling_differences(const World& left, const World& right) {
  std::vector<Difference> found = differences(left, right);
  std::erase_if(found, [&](const Difference& one) {
    const bool is_in_both = left.exists(one.entity) && right.exists(one.entity);
    return is_bookkeeping(one) || (!is_in_both && one.key != keys::kind);
  });
  for (Difference& one : found) {
    const bool is_left = one.right.is_nil();
    if (one.key == keys::kind && (is_left || one.left.is_nil())) {
      // Its type says more than its kind.
      const Value& type = (is_left ? left : right).get(one.entity, keys::type);
      Value& side = is_left ? one.left : one.right;
      side = type.is_nil() ? side : type;
    }
  }
  std::ranges::stable_partition(found, [](const Difference& one) {
    return one.entity == world_entity || one.entity.view().starts_with(rule_prefix);
  });
  return found;
}

std::optional<Turn> first_difference(const Match& match, BranchId left, BranchId right, Turn first,
                                     Turn last) {
  if (const std::optional<Time> shared = last_shared_time(match.history(), left, right)) {
    first = std::max(first, shared->turn);
  }
  if (first > last) {
    return std::nullopt;
  }
  const PlainHashes on_left(match, left, first, last);
  const PlainHashes on_right(match, right, first, last);
  for (Turn turn = first; turn <= last; turn = turn.next()) {
    if (on_left.after(turn) != on_right.after(turn)) {
      return turn;
    }
  }
  return std::nullopt;
}

}  // namespace elsewhen::ide
