#include "tree.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>
#include <utility>

namespace elsewhen {
namespace {

/// Near enough to a standard normal draw: the sum of four uniform ones.
double bell(Hash bits) {
  double sum = 0;
  for (int part = 0; part < 4; ++part, bits >>= 16U) {
    sum += static_cast<double>(bits & 0xFFFFU);
  }
  return ((sum / 0xFFFF) - 2) * std::numbers::sqrt3;
}

/// An edge's mean, drawn towards its node's by the weight of one visit.
double estimate(const Tree::Node& node, const Tree::Edge& edge) {
  return (edge.worth.sum + node.worth.mean()) / (edge.worth.count + 1);
}

/// Higher is better for the seat: it wins soon, and loses late.
std::tuple<bool, double, double> standing(const Tree::Proof& proof, std::size_t seat) {
  const auto distance = static_cast<double>(proof.distance);
  if (is_outright_win(proof.payoffs, seat)) {
    return {true, -distance, proof.payoffs[seat].worth};
  }
  return {false, proof.payoffs[seat].worth, distance};
}

void prove(Tree::Node& node) {
  const Tree::Proof* best = nullptr;
  bool is_all_proven = node.is_complete;
  for (const Tree::Edge& edge : node.edges) {
    if (!edge.proof) {
      is_all_proven = false;
    } else if (best == nullptr || standing(*edge.proof, node.seat) > standing(*best, node.seat)) {
      best = &*edge.proof;
    }
  }
  if (best != nullptr && (is_all_proven || is_outright_win(best->payoffs, node.seat))) {
    node.proof = *best;
  }
}

}  // namespace

void Tree::Tally::add(double worth) {
  ++count;
  sum += worth;
  squares += worth * worth;
}

double Tree::Tally::variance() const {
  return count > 0 ? std::max((squares / count) - (mean() * mean()), 0.0) : 0;
}

Tree::Node Tree::node_from(Menu menu, std::size_t seat) {
  Node node{.seat = seat, .is_complete = menu.is_complete};
  node.edges.reserve(menu.moves.size());
  for (Decision& move : menu.moves) {
    node.edges.push_back({std::move(move)});
  }
  return node;
}

const Tree::Node* Tree::find(Hash key) const {
  const auto found = nodes_.find(key);
  return found == nodes_.end() ? nullptr : &found->second;
}

void Tree::add(Hash key, Node node) {
  nodes_.insert({key, std::move(node)});
}

double Tree::deviation_at(const Node& node) const {
  // Measured, since an evaluation or a score varies far less than wins and losses do.
  constexpr double least_variance = 1e-9;
  return std::sqrt(
      std::max({node.worth.variance(), by_seat_[node.seat].variance(), least_variance}));
}

std::size_t Tree::select(const Node& node, std::int64_t iteration, Hash luck,
                         bool skip_proven) const {
  const auto is_untried = [](const Edge& edge) { return edge.worth.count == 0; };
  if (const auto untried = std::ranges::count_if(node.edges, is_untried); untried > 0) {
    auto to_skip = iteration % untried;
    const auto edge = std::ranges::find_if(
        node.edges, [&](const Edge& each) { return is_untried(each) && to_skip-- == 0; });
    return static_cast<std::size_t>(edge - node.edges.begin());
  }
  // A move's worth drifts as the tree below it grows, so its mean is less sure than it seems.
  constexpr double caution = 1.3;
  const double deviation = caution * deviation_at(node);
  std::size_t best = 0;
  double highest = std::numeric_limits<double>::lowest();
  for (std::size_t index = 0; index < node.edges.size(); ++index) {
    const Edge& edge = node.edges[index];
    if (edge.proof && skip_proven) {
      continue;
    }
    const double drawn = edge.proof
                             ? edge.proof->payoffs[node.seat].worth
                             : estimate(node, edge) + (bell(hash_number(index, luck)) * deviation /
                                                       std::sqrt(edge.worth.count + 1));
    if (drawn > highest) {
      highest = drawn;
      best = index;
    }
  }
  return best;
}

std::vector<std::size_t> Tree::ranking(const Node& node) const {
  const double deviation = deviation_at(node);
  const auto merit = [&](std::size_t index) {
    const Edge& edge = node.edges[index];
    if (edge.proof) {
      return standing(*edge.proof, node.seat);
    }
    // A move that was seldom tried may only have been lucky. Yet it is better than a sure loss.
    constexpr double worst_hope = 0.1;
    const double sure = estimate(node, edge) - (deviation / std::sqrt(edge.worth.count + 1));
    return std::tuple(false, std::max(sure, std::min(edge.worth.mean(), worst_hope) + 1e-6), sure);
  };
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < node.edges.size(); ++index) {
    if (node.edges[index].worth.count > 0) {
      order.push_back(index);
    }
  }
  std::ranges::stable_sort(order, std::greater(), merit);
  return order;
}

void Tree::shun(const Path& path) {
  if (path.steps.empty()) {
    return;
  }
  const Path::Step& last = path.steps.back();
  if (const auto node = nodes_.find(last.node); node != nodes_.end() && !path.new_node) {
    node->second.edges[last.edge].worth.add(0);
  }
}

void Tree::learn(Path path) {
  for (std::size_t seat = 0; seat < by_seat_.size(); ++seat) {
    by_seat_[seat].add(path.payoffs[seat].worth);
  }
  if (path.new_node) {
    add(path.steps.back().node, std::move(*path.new_node));
  }
  std::optional<Hash> child = path.proven_end;
  std::optional<Proof> below;
  if (child) {
    below = nodes_.at(*child).proof;
  } else if (path.ends_match) {
    below = Proof{path.payoffs};
  }
  for (auto step = path.steps.rbegin(); step != path.steps.rend(); ++step) {
    Node& node = nodes_.at(step->node);
    Edge& edge = node.edges.at(step->edge);
    node.worth.add(path.payoffs[node.seat].worth);
    edge.worth.add(path.payoffs[node.seat].worth);
    if (step->is_certain && child) {
      edge.child = child;
    }
    if (step->is_certain && below) {
      edge.proof = Proof{below->payoffs, below->distance + 1};
      prove(node);
    }
    below = node.proof;
    child = step->node;
  }
}

}  // namespace elsewhen
