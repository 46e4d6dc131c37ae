#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

class TurnWatcher;

/// A move by itself, as one viewer saw it. Its effects are numbered from 1, and its `hash` is that
/// of the viewer's world after it. Its `last_effect` and `last_tick` mean nothing.
struct SeenMove {
  Turn turn{};
  Move move{};
  std::vector<Effect> effects{};
  std::vector<Change> changes{};
};

/// Follows a branch as it grows, by what one viewer sees: see `viewpoint.h`.
class Onlooker {
public:
  /// The match must outlive it.
  Onlooker(Match& match, BranchId branch, const EntityId& viewer);
  Onlooker(const Onlooker&) = delete;
  Onlooker& operator=(const Onlooker&) = delete;
  ~Onlooker();

  /// The moves since the last call, or since before the set-up. It costs what is new. So long as it
  /// is called only where a player must decide or a turn is over, the list does not depend on when.
  std::vector<SeenMove> catch_up();

private:
  const History* history_;
  BranchId branch_;
  std::unique_ptr<TurnWatcher> watcher_;
  Turn turn_{};
  std::size_t moves_given_ = 0;  ///< Of that turn.
};

}  // namespace elsewhen
