#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include <QString>

#include "elsewhen/records.h"

namespace elsewhen::ide {

/// A dot of the tree: the set-up, an edit, a decision with the world's phases around it, or a
/// world's phase where nothing was decided.
struct TreeNode {
  Time end;
  Hash hash = 0;
  MoveKind kind = MoveKind::world;
  Text notation{};
};

/// The nodes from `first` up to, but not including, `end`.
struct NodeRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// What one branch recorded itself.
struct Strand {
  std::vector<TreeNode> nodes;
  /// Each longest run of nodes that are the world's alone, in order.
  std::vector<NodeRange> quiet;
  /// By node: where another branch reaches the same position.
  std::map<std::size_t, Moment> meetings;
  QString result;  ///< In words. Empty until the match has finished.

  /// Adds the branch's next move, and returns the index of the node that holds it.
  std::size_t add(const TreeNode& move);
  /// The first node that ends at or after that time. It is nodes.size() if there is none.
  std::size_t node_at(const Time& time) const;
  std::size_t nodes_ended_by(const Time& time) const;
  /// Null if the node is in no quiet run.
  const NodeRange* quiet_around(std::size_t node) const;
};

/// The nodes of a whole file at one time. Copies share their strands, which never change.
class Outline {
public:
  /// Empty for a branch of which nothing has been read.
  const Strand& of(BranchId branch) const;
  void set(BranchId branch, Strand strand);
  bool is_empty() const { return strands_.empty(); }
  /// Without what could tell a secret: notations, meetings, and the world's phases after an edit.
  Outline veiled() const;

private:
  std::map<BranchId, std::shared_ptr<const Strand>> strands_;
};

inline Moment moment_on(BranchId branch, const Time& time) {
  return {branch, time.turn, time.tick};
}

}  // namespace elsewhen::ide
