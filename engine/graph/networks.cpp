#include "elsewhen/networks.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/betweenness_centrality.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/edmonds_karp_max_flow.hpp>
#include <boost/graph/kruskal_min_spanning_tree.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <fmt/core.h>

#include "elsewhen/error.h"

#include "portal_cost.h"

namespace elsewhen {
namespace {

struct Road {
  std::size_t from = 0;
  std::size_t to = 0;
  double cost = 0;
  EntityId portal;
};

/// Whether places that have no portal in the layer count.
enum class LonePlaces : std::uint8_t { included, left_out };

/// A layer with its vertices numbered, as these algorithms need them. All is in natural order.
class Network {
public:
  Network(const World& world, const Terrain& terrain, LonePlaces lone = LonePlaces::included) {
    std::vector<EntityId> portals = world.all(kinds::portal);
    std::erase_if(portals, [&](const EntityId& each) {
      return !world.get(each, keys::layer).is_text(terrain.layer);
    });

    EntitySet all;
    if (lone == LonePlaces::included) {
      const std::vector<EntityId> places = world.all(kinds::place);
      all.insert(places.begin(), places.end());
    }
    for (const EntityId& portal : portals) {
      all.insert(world.get(portal, keys::origin).as_entity());
      all.insert(world.get(portal, keys::destination).as_entity());
    }
    std::ranges::copy_if(all, std::back_inserter(vertices_), [&terrain](const EntityId& each) {
      return !terrain.forbidden || !terrain.forbidden(each);
    });

    for (const EntityId& portal : portals) {
      const auto from = number_of(world.get(portal, keys::origin).as_entity());
      const auto to = number_of(world.get(portal, keys::destination).as_entity());
      if (!from || !to) {
        continue;
      }
      if (const std::optional<double> cost = cost_of(portal, terrain)) {
        roads_.push_back({*from, *to, *cost, portal});
      }
    }
  }

  const std::vector<EntityId>& vertices() const { return vertices_; }
  const std::vector<Road>& roads() const { return roads_; }

  std::optional<std::size_t> number_of(const EntityId& entity) const {
    const auto found = std::ranges::lower_bound(vertices_, entity);
    return found != vertices_.end() && *found == entity
               ? std::optional(static_cast<std::size_t>(found - vertices_.begin()))
               : std::nullopt;
  }

private:
  std::vector<EntityId> vertices_;
  std::vector<Road> roads_;
};

template <typename Direction, typename Edge>
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, Direction, boost::no_property, Edge>;

struct Weighted {
  double weight = 0;
};

struct Pipe {
  double capacity = 0;
  double spare = 0;
  boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor back{};
};

/// Of twin portals only the cheapest, and no loops: neither makes another path between places.
Graph<boost::directedS, Weighted> simple_graph(const Network& network) {
  std::map<std::pair<std::size_t, std::size_t>, double> cheapest;
  for (const Road& road : network.roads()) {
    if (road.cost == 0) {
      throw Error(
          ErrorKind::bad_request,
          fmt::format("centrality needs costs above 0, and '{}' is free", road.portal.view()));
    }
    if (road.from != road.to) {
      double& cost = cheapest.try_emplace({road.from, road.to}, road.cost).first->second;
      cost = std::min(cost, road.cost);
    }
  }
  Graph<boost::directedS, Weighted> graph(network.vertices().size());
  for (const auto& [ends, cost] : cheapest) {
    boost::add_edge(ends.first, ends.second, {cost}, graph);
  }
  return graph;
}

std::vector<double> closeness(const Graph<boost::directedS, Weighted>& graph) {
  std::vector<double> scores(boost::num_vertices(graph));
  std::vector<double> costs(scores.size());
  for (std::size_t start = 0; start < scores.size(); ++start) {
    boost::dijkstra_shortest_paths_no_color_map(
        graph, start,
        boost::weight_map(boost::get(&Weighted::weight, graph))
            .distance_map(costs.data())
            .distance_inf(std::numeric_limits<double>::infinity()));
    for (const double cost : costs) {
      scores[start] += cost > 0 ? 1 / cost : 0;
    }
  }
  return scores;
}

/// From a vertex that waits for another that waits, going back until one comes again.
std::vector<EntityId> find_cycle(const Network& network,
                                 const std::vector<std::size_t>& waits_for) {
  std::map<std::size_t, std::size_t> predecessor;
  for (const Road& road : network.roads()) {
    if (waits_for[road.from] > 0) {
      predecessor.try_emplace(road.to, road.from);
    }
  }
  std::size_t inside = predecessor.begin()->first;
  for (std::size_t left = predecessor.size(); left > 0; --left) {
    inside = predecessor.at(inside);
  }
  std::vector<EntityId> cycle{network.vertices()[inside]};
  for (std::size_t at = predecessor.at(inside); at != inside; at = predecessor.at(at)) {
    cycle.push_back(network.vertices()[at]);
  }
  std::ranges::reverse(cycle);
  std::ranges::rotate(cycle, std::ranges::min_element(cycle));
  return cycle;
}

}  // namespace

SpanningTree spanning_tree(const World& world, const Terrain& terrain) {
  const Network network(world, terrain);
  std::vector<Road> roads = network.roads();
  std::ranges::stable_sort(roads, {}, &Road::cost);
  // Ranks as weights leave no tie for the library's heap to break.
  Graph<boost::undirectedS, Weighted> graph(network.vertices().size());
  for (std::size_t rank = 0; rank < roads.size(); ++rank) {
    boost::add_edge(roads[rank].from, roads[rank].to, {static_cast<double>(rank)}, graph);
  }
  std::vector<decltype(graph)::edge_descriptor> edges;
  boost::kruskal_minimum_spanning_tree(graph, std::back_inserter(edges),
                                       boost::weight_map(boost::get(&Weighted::weight, graph)));
  SpanningTree tree;
  for (const auto& edge : edges) {
    const Road& road = roads[static_cast<std::size_t>(graph[edge].weight)];
    tree.portals.push_back(road.portal);
    tree.cost += road.cost;
  }
  std::ranges::sort(tree.portals);
  return tree;
}

Flow maximum_flow(const World& world, const EntityId& source, const EntityId& sink,
                  const Terrain& terrain) {
  if (source == sink) {
    throw Error(ErrorKind::bad_request,
                fmt::format("nothing can flow from '{}' to itself", source.view()));
  }
  const Network network(world, terrain);
  const std::optional<std::size_t> from = network.number_of(source);
  const std::optional<std::size_t> to = network.number_of(sink);
  if (!from || !to) {
    return {};
  }
  Graph<boost::directedS, Pipe> graph(network.vertices().size());
  std::vector<decltype(graph)::edge_descriptor> pipes;
  for (const Road& road : network.roads()) {
    pipes.push_back(boost::add_edge(road.from, road.to, {road.cost}, graph).first);
    const auto back = boost::add_edge(road.to, road.from, {0, 0, pipes.back()}, graph).first;
    graph[pipes.back()].back = back;
  }
  std::vector<boost::default_color_type> colours(network.vertices().size());
  std::vector<decltype(graph)::edge_descriptor> came_by(colours.size());
  Flow flow{.amount = boost::edmonds_karp_max_flow(
                graph, *from, *to, boost::get(&Pipe::capacity, graph),
                boost::get(&Pipe::spare, graph), boost::get(&Pipe::back, graph), colours.data(),
                came_by.data())};
  for (std::size_t index = 0; index < pipes.size(); ++index) {
    const Road& road = network.roads()[index];
    if (const double carried = road.cost - graph[pipes[index]].spare; carried > 0) {
      flow.portals[road.portal] = carried;
    }
    // The last search has coloured all that the source can still reach.
    if (road.cost > 0 && colours[road.from] != boost::white_color &&
        colours[road.to] == boost::white_color) {
      flow.cut.push_back(road.portal);
    }
  }
  return flow;
}

std::map<EntityId, double> centrality(const World& world, Centrality measure,
                                      const Terrain& terrain) {
  const Network network(world, terrain);
  std::vector<double> scores(network.vertices().size());
  if (measure == Centrality::degree) {
    for (const Road& road : network.roads()) {
      ++scores[road.from];
    }
  } else if (measure == Centrality::closeness) {
    scores = closeness(simple_graph(network));
  } else {
    const auto graph = simple_graph(network);
    boost::brandes_betweenness_centrality(
        graph,
        boost::centrality_map(scores.data()).weight_map(boost::get(&Weighted::weight, graph)));
  }
  std::map<EntityId, double> by_entity;
  for (std::size_t vertex = 0; vertex < scores.size(); ++vertex) {
    by_entity.emplace_hint(by_entity.end(), network.vertices()[vertex], scores[vertex]);
  }
  return by_entity;
}

// Boost's topological_sort gives the order of a depth-first search, and not the first by names.
Ordering topological_order(const World& world, const Terrain& terrain) {
  const Network network(world, terrain, LonePlaces::left_out);
  Graph<boost::directedS, Weighted> graph(network.vertices().size());
  std::vector<std::size_t> waits_for(network.vertices().size());
  for (const Road& road : network.roads()) {
    boost::add_edge(road.from, road.to, graph);
    ++waits_for[road.to];
  }
  std::set<std::size_t> ready;
  for (std::size_t vertex = 0; vertex < waits_for.size(); ++vertex) {
    if (waits_for[vertex] == 0) {
      ready.insert(vertex);
    }
  }
  Ordering ordering;
  while (!ready.empty()) {
    const std::size_t vertex = ready.extract(ready.begin()).value();
    ordering.entities.push_back(network.vertices()[vertex]);
    for (const std::size_t next :
         boost::make_iterator_range(boost::adjacent_vertices(vertex, graph))) {
      if (--waits_for[next] == 0) {
        ready.insert(next);
      }
    }
  }
  return ordering.entities.size() == waits_for.size()
             ? ordering
             : Ordering{.cycle = find_cycle(network, waits_for)};
}

}  // namespace elsewhen
