#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "elsewhen/history.h"

#include "sample_history.h"

namespace elsewhen::test {

/// A branch that holds a copy of all that it sees.
struct NaiveBranch {
  struct TurnCopy {
    TurnRecord record;
    std::vector<BranchId> recorded_on{};  ///< For each move.
  };

  Branch branch;
  std::vector<TurnCopy> turns{};
  Stats stats{};  ///< At the tip.

  /// These play every change from the start.
  Stats stats_at(Time time) const;
  std::optional<Time> last_change(Time time, const EntityId& entity, const Key& key) const;
  std::vector<std::pair<Turn, Value>> values(Time time, const EntityId& entity, const Key& key,
                                             Turn first) const;
};

/// Does the same random things to a History and to naive branches.
class RandomWriter {
public:
  explicit RandomWriter(unsigned seed) : dice_(seed) {}

  const std::vector<NaiveBranch>& branches() const { return branches_; }

  void add_root(History& history);
  /// Forks, renames, edits or plays.
  void write_something(History& history);
  void commit(History& history);
  /// For when the history was abandoned or closed.
  void forget_uncommitted() { branches_ = committed_; }

  std::size_t below(std::size_t bound) { return dice_() % bound; }
  Moment some_moment();
  EntityId some_entity();
  Key some_key();

private:
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  BranchLabel new_label();
  Value some_value(int depth = 0);
  void fork(History& history, std::size_t parent);
  void play(History& history, NaiveBranch& line, bool same_turn);
  void add_move(NaiveBranch& line, MoveKind kind, std::size_t effects);
  void add_changes(NaiveBranch& line, const EntityId& entity);

  std::mt19937 dice_;
  std::vector<NaiveBranch> branches_;
  std::vector<NaiveBranch> committed_;
  int labels_ = 0;
};

}  // namespace elsewhen::test
