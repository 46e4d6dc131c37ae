#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/iterator_facade.hpp>

#include "elsewhen/world.h"

namespace elsewhen {

/// One layer of a live world as a Boost.Graph IncidenceGraph. It copies nothing: vertices are
/// entities and edges are portals, in natural order. Its iterators are valid until the world
/// changes.
///
/// This header includes Boost. `paths.h` has the usual questions without it.
class WorldGraph {
public:
  /// Which portals lead out of a vertex: its exits, its entrances taken backwards, or both.
  enum class Direction : std::uint8_t { forwards, backwards, both_ways };

  struct Edge {
    EntityId source;
    EntityId target;
    EntityId portal;

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  /// Runs through one range of links and then another.
  class EdgeIterator
      : public boost::iterator_facade<EdgeIterator, Edge, boost::forward_traversal_tag, Edge> {
  public:
    using Range = std::pair<Links::const_iterator, Links::const_iterator>;

    EdgeIterator() = default;
    EdgeIterator(EntityId source, Range first, Range second)
        : source_(std::move(source)), first_(std::move(first)), second_(std::move(second)) {}

  private:
    friend class boost::iterator_core_access;

    bool in_first() const { return first_.first != first_.second; }
    void increment() { ++(in_first() ? first_ : second_).first; }
    bool equal(const EdgeIterator& other) const {
      return first_ == other.first_ && second_ == other.second_;
    }
    Edge dereference() const {
      const Link& link = *(in_first() ? first_ : second_).first;
      return {source_, link.far_end, link.portal};
    }

    EntityId source_;
    Range first_;
    Range second_;
  };

  // NOLINTBEGIN(readability-identifier-naming): Boost.Graph looks these names up.
  using vertex_descriptor = EntityId;
  using edge_descriptor = Edge;
  using out_edge_iterator = EdgeIterator;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  // NOLINTEND(readability-identifier-naming)

  WorldGraph(const World& world, Text layer, Direction direction = Direction::forwards)
      : world_(&world), layer_(std::move(layer)), direction_(direction) {}

  static EntityId null_vertex() { return {}; }

  friend std::pair<EdgeIterator, EdgeIterator> out_edges(const EntityId& vertex,
                                                         const WorldGraph& graph) {
    EdgeIterator::Range exits;
    EdgeIterator::Range entrances;
    if (graph.direction_ != Direction::backwards) {
      exits = in_layer(graph.world_->exits(vertex), graph.layer_);
    }
    if (graph.direction_ != Direction::forwards) {
      entrances = in_layer(graph.world_->entrances(vertex), graph.layer_);
    }
    return {{vertex, exits, entrances},
            {vertex, {exits.second, exits.second}, {entrances.second, entrances.second}}};
  }

  friend std::size_t out_degree(const EntityId& vertex, const WorldGraph& graph) {
    const auto [begin, end] = out_edges(vertex, graph);
    return static_cast<std::size_t>(std::distance(begin, end));
  }

  friend EntityId source(const Edge& edge, const WorldGraph& /*graph*/) { return edge.source; }
  friend EntityId target(const Edge& edge, const WorldGraph& /*graph*/) { return edge.target; }

private:
  const World* world_;
  Text layer_;
  Direction direction_;
};

}  // namespace elsewhen
