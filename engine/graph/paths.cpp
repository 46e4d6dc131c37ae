#include "elsewhen/paths.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <boost/range/iterator_range_core.hpp>

#include "elsewhen/world_graph.h"

#include "portal_cost.h"

namespace elsewhen {
namespace {

using Edge = WorldGraph::Edge;
using OpenGraph = boost::filtered_graph<WorldGraph, std::function<bool(const Edge&)>>;

/// Counting steps beside cost breaks ties, and gives a free portal a length above zero.
struct Length {
  double cost = std::numeric_limits<double>::infinity();
  std::int64_t steps = 0;

  friend std::partial_ordering operator<=>(const Length&, const Length&) = default;
  friend Length operator+(const Length& left, const Length& right) {
    return {left.cost + right.cost, left.steps + right.steps};
  }
};

/// Boost.Graph's way to end a search early is to throw.
struct SearchIsOver : std::exception {};

/// A layer with its forbidden places and shut portals filtered out. The terrain is asked about each
/// place and portal once at most, as an answer may take a call into Lua.
class Survey {
public:
  /// `start` is never forbidden.
  Survey(const World& world, const Terrain& terrain, WorldGraph::Direction direction,
         EntityId start = {})
      : terrain_(&terrain),
        start_(std::move(start)),
        layer_(world, terrain.layer, direction),
        graph_(layer_, [this](const Edge& edge) { return is_open(edge); }) {}
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  ~Survey() = default;

  const OpenGraph& graph() const { return graph_; }

  bool is_forbidden(const EntityId& place) {
    if (!terrain_->forbidden || place == start_) {
      return false;
    }
    const auto known = forbidden_.find(place);
    return known != forbidden_.end() ? known->second
                                     : (forbidden_[place] = terrain_->forbidden(place));
  }

  bool is_open(const Edge& edge) { return !is_forbidden(edge.target) && cost(edge.portal); }

  /// Only for an open edge.
  Length length(const Edge& edge) { return {cost(edge.portal).value_or(0), 1}; }

private:
  std::optional<double> cost(const EntityId& portal) {
    if (!terrain_->cost) {
      return 1;
    }
    if (const auto known = costs_.find(portal); known != costs_.end()) {
      return known->second;
    }
    return costs_[portal] = cost_of(portal, *terrain_);
  }

  const Terrain* terrain_;
  EntityId start_;
  WorldGraph layer_;
  OpenGraph graph_;
  std::unordered_map<EntityId, bool> forbidden_;
  std::unordered_map<EntityId, std::optional<double>> costs_;
};

using Lengths = std::unordered_map<EntityId, Length>;

/// Ends a search at the first vertex whose rank is too far.
struct StopWhen : boost::default_astar_visitor {
  const Lengths* ranks;
  std::function<bool(const Length&)> too_far;

  void examine_vertex(const EntityId& vertex, const OpenGraph& /*graph*/) const {
    if (too_far(ranks->at(vertex))) {
      throw SearchIsOver();
    }
  }
};

/// Fills in `lengths` from `source` outwards, in order of length plus `remaining`. The tree form of
/// A* needs no list or index of vertices, so its cost follows the part of the world it looks at.
void search(Survey& survey, const EntityId& source, Lengths& lengths,
            const std::function<Length(const EntityId&)>& remaining,
            const std::function<bool(const Length&)>& too_far) {
  const Length zero{0, 0};
  Lengths ranks;
  lengths[source] = zero;
  ranks[source] = remaining(source);
  const auto weights = boost::make_function_property_map<Edge>(
      [&survey](const Edge& edge) { return survey.length(edge); });
  try {
    boost::astar_search_no_init_tree(survey.graph(), source, remaining,
                                     StopWhen{{}, &ranks, too_far}, boost::dummy_property_map(),
                                     boost::make_assoc_property_map(ranks),
                                     boost::make_assoc_property_map(lengths), weights,
                                     std::less<>(), std::plus<>(), Length{}, zero);
  } catch (const SearchIsOver&) {
    return;
  }
}

/// Lists the vertices that a breadth-first search finds.
struct Collect : boost::default_bfs_visitor {
  std::vector<EntityId>* found;

  void discover_vertex(const EntityId& vertex, const OpenGraph& /*graph*/) const {
    found->push_back(vertex);
  }
};

using Colours = std::unordered_map<EntityId, boost::default_color_type>;

std::vector<EntityId> flood(const Survey& survey, const EntityId& start, Colours& colours) {
  std::vector<EntityId> found;
  boost::queue<EntityId> queue;
  boost::breadth_first_visit(survey.graph(), start, queue, Collect{{}, &found},
                             boost::make_assoc_property_map(colours));
  std::ranges::sort(found);
  return found;
}

}  // namespace

// The search runs from the goal back to the start and finishes every tie. Each place then knows its
// exact length to the goal, and a walk forwards can take the first name that keeps to it.
std::optional<Path> shortest_path(const World& world, const EntityId& start, const EntityId& goal,
                                  const Terrain& terrain, const Estimate& estimate) {
  Survey survey(world, terrain, WorldGraph::Direction::backwards, start);
  if (survey.is_forbidden(goal)) {
    return std::nullopt;
  }
  Lengths to_goal;
  const Length& best = to_goal[start];
  search(
      survey, goal, to_goal,
      [&](const EntityId& place) {
        return Length{estimate ? estimate(start, place) : 0, 0};
      },
      // The margin keeps a tie from being lost to rounding in the estimate.
      [&best](const Length& rank) { return rank.cost > best.cost * (1 + 1e-9); });
  if (!std::isfinite(best.cost)) {
    return std::nullopt;
  }

  Path path{.places = {start}, .portals = {}, .cost = best.cost};
  const WorldGraph forwards(world, terrain.layer);
  while (path.places.back() != goal) {
    std::optional<Edge> next;
    Length shortest;
    for (const Edge& edge : boost::make_iterator_range(out_edges(path.places.back(), forwards))) {
      const auto rest = to_goal.find(edge.target);
      if (rest != to_goal.end() && survey.is_open(edge) &&
          rest->second + survey.length(edge) < shortest) {
        shortest = rest->second + survey.length(edge);
        next = edge;
      }
    }
    path.places.push_back(next.value().target);
    path.portals.push_back(next.value().portal);
  }
  return path;
}

std::vector<EntityId> reachable(const World& world, const EntityId& start, const Terrain& terrain,
                                std::optional<double> within) {
  Survey survey(world, terrain, WorldGraph::Direction::forwards, start);
  if (!within) {
    Colours colours;
    return flood(survey, start, colours);
  }
  Lengths lengths;
  search(
      survey, start, lengths,
      [](const EntityId& /*place*/) {
        return Length{0, 0};
      },
      [&within](const Length& rank) { return rank.cost > *within; });
  std::vector<EntityId> found;
  for (const auto& [place, length] : lengths) {
    if (length.cost <= *within) {
      found.push_back(place);
    }
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::vector<EntityId>> components(const World& world, const Terrain& terrain) {
  Survey survey(world, terrain, WorldGraph::Direction::both_ways);
  const WorldGraph layer(world, terrain.layer, WorldGraph::Direction::both_ways);
  Colours colours;
  std::vector<std::vector<EntityId>> groups;
  for (const EntityId& entity : world.entities()) {
    const bool vertex = world.is(entity, kinds::place) || out_degree(entity, layer) > 0;
    if (vertex && colours[entity] == boost::white_color && !survey.is_forbidden(entity)) {
      groups.push_back(flood(survey, entity, colours));
    }
  }
  return groups;
}

}  // namespace elsewhen
