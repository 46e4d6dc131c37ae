#include "outline.h"

#include <algorithm>
#include <utility>

namespace elsewhen::ide {

std::size_t Strand::add(const TreeNode& move) {
  if (!nodes.empty() && nodes.back().end.turn == move.end.turn) {
    TreeNode& last = nodes.back();
    const bool goes_on = last.kind == MoveKind::world || last.kind == MoveKind::decision;
    if (move.kind == MoveKind::world && (goes_on || last.end == move.end)) {
      last.end = move.end;
      last.hash = move.hash;
      return nodes.size() - 1;
    }
    // What came before a turn's first decision was its opening.
    if (move.kind == MoveKind::decision && last.kind == MoveKind::world) {
      last = move;
      if (--quiet.back().end == quiet.back().first) {
        quiet.pop_back();
      }
      return nodes.size() - 1;
    }
  }
  if (move.kind == MoveKind::world) {
    if (quiet.empty() || quiet.back().end != nodes.size()) {
      quiet.push_back({nodes.size(), nodes.size()});
    }
    ++quiet.back().end;
  }
  nodes.push_back(move);
  return nodes.size() - 1;
}

std::size_t Strand::node_at(const Time& time) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(nodes, time, {}, &TreeNode::end) -
                                  nodes.begin());
}

std::size_t Strand::nodes_ended_by(const Time& time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(nodes, time, {}, &TreeNode::end) -
                                  nodes.begin());
}

const NodeRange* Strand::quiet_around(std::size_t node) const {
  const auto run = std::ranges::upper_bound(quiet, node, {}, &NodeRange::end);
  return run != quiet.end() && run->first <= node ? &*run : nullptr;
}

const Strand& Outline::of(BranchId branch) const {
  static const Strand unread;
  const auto found = strands_.find(branch);
  return found == strands_.end() ? unread : *found->second;
}

Outline Outline::veiled() const {
  Outline outline;
  for (const auto& [branch, truth] : strands_) {
    Strand strand;
    strand.result = truth->result;
    for (const TreeNode& node : truth->nodes) {
      if (node.kind == MoveKind::world && !strand.nodes.empty() &&
          strand.nodes.back().end.turn == node.end.turn) {
        strand.nodes.back().end = node.end;
      } else {
        strand.add({.end = node.end, .kind = node.kind});
      }
    }
    outline.set(branch, std::move(strand));
  }
  return outline;
}

void Outline::set(BranchId branch, Strand strand) {
  strands_[branch] = std::make_shared<const Strand>(std::move(strand));
}

}  // namespace elsewhen::ide
