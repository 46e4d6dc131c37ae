#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "lookahead/payoffs.h"
#include "lookahead/playing_ahead.h"

namespace elsewhen {

/// The statistics of a Monte Carlo search. A node is all the decisions that its mover cannot tell
/// apart, so secrets and sealed moves need no case of their own, and dice lead to different nodes.
///
/// Any number of threads may read it, for as long as none changes it.
class Tree {
public:
  /// What perfect play gives, and after how many moves.
  struct Proof {
    Payoffs payoffs;
    std::size_t distance = 0;
  };

  struct Tally {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(double worth);
    double mean() const { return count > 0 ? sum / count : 0.5; }
    double variance() const;
  };

  struct Edge {
    Decision decision;
    Tally worth{};  ///< To the mover.
    std::optional<Proof> proof{};
    std::optional<Hash> child{};  ///< Known only if the move is certain.
  };

  struct Node {
    std::size_t seat = 0;
    std::vector<Edge> edges{};
    bool is_complete = true;  ///< Whether every legal move has an edge.
    Tally worth{};
    std::optional<Proof> proof{};
  };

  /// One iteration's way down.
  struct Path {
    struct Step {
      Hash node = 0;
      std::size_t edge = 0;
      /// Whether neither dice nor secrets had a part in where it led.
      bool is_certain = false;
    };

    std::vector<Step> steps{};
    /// The node of the last step, if the tree lacked it.
    std::optional<Node> new_node{};
    /// The node that the last step led to, if that had a proof.
    std::optional<Hash> proven_end{};
    bool ends_match = false;  ///< Whether the last step did.
    Payoffs payoffs{};        ///< Empty if a card failed, or the time ran out.
    bool failed = false;
    std::int64_t moves = 0;
  };

  static Node node_from(Menu menu, std::size_t seat);

  explicit Tree(std::size_t seats) : by_seat_(seats) {}

  /// Null if there is none.
  const Node* find(Hash key) const;
  void add(Hash key, Node node);

  /// Moves that have not been tried are taken in turn by `iteration`. After that each is drawn
  /// about as often as it is likely to be the best, which lets many iterations start from the same
  /// statistics and still go different ways.
  std::size_t select(const Node& node, std::int64_t iteration, Hash luck, bool skip_proven) const;

  /// The edges that were tried, from the best to the worst.
  std::vector<std::size_t> ranking(const Node& node) const;

  void learn(Path path);
  /// Counts the last step of a path on which a card failed as a loss, or it would stay untried and
  /// be taken for ever.
  void shun(const Path& path);

private:
  double deviation_at(const Node& node) const;

  std::unordered_map<Hash, Node> nodes_;
  std::vector<Tally> by_seat_;
};

}  // namespace elsewhen
