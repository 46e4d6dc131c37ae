#include "elsewhen/networks.h"

#include <algorithm>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "elsewhen/editor.h"

#include "support/errors.h"

/// Each answer against brute force, on a small graph that is changed and rewound at random.

namespace elsewhen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::size_t size = 6;
constexpr double unreachable = 1e9;

struct Arc {
  std::size_t from = 0;
  std::size_t to = 0;
  double cost = 0;
};

EntityId place(std::size_t number) {
  return EntityId("p" + std::to_string(number));
}

/// The graph as a plain list, which a rewind replaces by an earlier copy.
struct NaiveGraph {
  std::map<EntityId, Arc> arcs;

  /// The lowest vertex of each one's component, through the arcs whose bits are set.
  std::vector<std::size_t> labels(unsigned chosen = ~0U) const {
    std::vector<std::size_t> label(size);
    std::iota(label.begin(), label.end(), 0);
    for (std::size_t round = 0; round < size; ++round) {
      unsigned bit = 1;
      for (const auto& [name, arc] : arcs) {
        if ((chosen & std::exchange(bit, bit << 1U)) != 0) {
          label[arc.from] = label[arc.to] = std::min(label[arc.from], label[arc.to]);
        }
      }
    }
    return label;
  }

  double cheapest_spanning() const {
    double best = unreachable;
    for (unsigned chosen = 0; chosen < 1U << arcs.size(); ++chosen) {
      double cost = 0;
      unsigned bit = 1;
      for (const auto& [name, arc] : arcs) {
        cost += (chosen & std::exchange(bit, bit << 1U)) != 0 ? arc.cost : 0;
      }
      best = cost < best && labels(chosen) == labels() ? cost : best;
    }
    return best;
  }

  double smallest_cut(std::size_t source, std::size_t sink) const {
    double best = unreachable;
    for (unsigned side = 0; side < 1U << size; ++side) {
      const auto is_inside = [side](std::size_t vertex) { return ((side >> vertex) & 1U) != 0; };
      double across = 0;
      for (const auto& [name, arc] : arcs) {
        across += is_inside(arc.from) && !is_inside(arc.to) ? arc.cost : 0;
      }
      best = is_inside(source) && !is_inside(sink) ? std::min(best, across) : best;
    }
    return best;
  }

  /// Every path that goes on from `path` and visits no vertex twice, with its least cost.
  void walk(const std::vector<std::size_t>& path, double cost,
            std::map<std::vector<std::size_t>, double>& paths) const {
    double& least = paths.try_emplace(path, cost).first->second;
    least = std::min(least, cost);
    for (const auto& [name, arc] : arcs) {
      if (arc.from == path.back() && std::ranges::count(path, arc.to) == 0) {
        std::vector<std::size_t> longer = path;
        longer.push_back(arc.to);
        walk(longer, cost + arc.cost, paths);
      }
    }
  }

  /// The cost of the cheapest paths, and those paths.
  std::pair<double, std::vector<std::vector<std::size_t>>> cheapest(std::size_t from,
                                                                    std::size_t to) const {
    std::map<std::vector<std::size_t>, double> paths;
    walk({from}, 0, paths);
    std::map<double, std::vector<std::vector<std::size_t>>> by_cost{{unreachable, {}}};
    for (const auto& [path, cost] : paths) {
      if (path.back() == to) {
        by_cost[cost].push_back(path);
      }
    }
    return *by_cost.begin();
  }
};

class Networks : public testing::TestWithParam<unsigned> {
protected:
  Networks() {
    journal.begin_effect({});
    for (std::size_t number = 0; number < size; ++number) {
      editor.create(kinds::place, place(number));
    }
  }

  void check_paths_and_centrality() const {
    std::vector<double> between(size);
    std::vector<double> close(size);
    for (std::size_t pair = 0; pair < size * size; ++pair) {
      const auto [cost, paths] = naive.cheapest(pair / size, pair % size);
      const auto found = shortest_path(world, place(pair / size), place(pair % size), terrain);
      EXPECT_EQ(found ? found->cost : unreachable, cost);
      close[pair / size] += cost > 0 && cost < unreachable ? 1 / cost : 0;
      for (const std::vector<std::size_t>& path : paths) {
        for (std::size_t step = 1; step + 1 < path.size(); ++step) {
          between[path[step]] += 1.0 / static_cast<double>(paths.size());
        }
      }
    }
    for (std::size_t vertex = 0; vertex < size; ++vertex) {
      EXPECT_NEAR(centrality(world, Centrality::betweenness, terrain).at(place(vertex)),
                  between[vertex], 1e-9);
      EXPECT_NEAR(centrality(world, Centrality::closeness, terrain).at(place(vertex)),
                  close[vertex], 1e-9);
    }
  }

  void check_flow(std::size_t source, std::size_t sink) const {
    const Flow flow = maximum_flow(world, place(source), place(sink), terrain);
    EXPECT_EQ(flow.amount, naive.smallest_cut(source, sink));
    std::vector<double> balance(size);
    balance[source] = flow.amount;
    balance[sink] = -flow.amount;
    for (const auto& [portal, carried] : flow.portals) {
      EXPECT_LE(carried, naive.arcs.at(portal).cost);
      balance[naive.arcs.at(portal).from] -= carried;
      balance[naive.arcs.at(portal).to] += carried;
    }
    EXPECT_THAT(balance, testing::Each(0));
    NaiveGraph rest = naive;
    double closed = 0;
    for (const EntityId& portal : flow.cut) {
      closed += rest.arcs.extract(portal).mapped().cost;
    }
    EXPECT_EQ(closed, flow.amount);
    EXPECT_EQ(rest.smallest_cut(source, sink), 0);
  }

  void check_components_and_order() const {
    std::map<std::size_t, std::vector<EntityId>> groups;
    for (std::size_t vertex = 0; vertex < size; ++vertex) {
      groups[naive.labels()[vertex]].push_back(place(vertex));
    }
    EXPECT_EQ(components(world).size(), groups.size());
    for (const auto& group : groups) {
      EXPECT_THAT(components(world), testing::Contains(group.second));
    }
    EXPECT_EQ(spanning_tree(world, terrain).cost, naive.cheapest_spanning());
    EXPECT_EQ(spanning_tree(world, terrain).portals.size(), size - groups.size());

    std::set<EntityId> ends;
    for (const auto& [name, arc] : naive.arcs) {
      ends.insert({place(arc.from), place(arc.to)});
    }
    std::vector<EntityId> order(ends.begin(), ends.end());
    const auto leads_on = [&order](const auto& entry) {
      return std::ranges::find(order, place(entry.second.from)) <
             std::ranges::find(order, place(entry.second.to));
    };
    bool exists = true;
    while (exists && !std::ranges::all_of(naive.arcs, leads_on)) {
      exists = std::ranges::next_permutation(order).found;
    }
    const auto [entities, cycle] = topological_order(world);
    EXPECT_EQ(entities, exists ? order : std::vector<EntityId>{});
    EXPECT_EQ(cycle.empty(), exists);
    for (std::size_t step = 0; step < cycle.size(); ++step) {
      EXPECT_THAT(world.neighbours(cycle[step], default_layer),
                  testing::Contains(cycle[(step + 1) % cycle.size()]));
    }
  }

  World world;
  Journal journal{world};
  Editor editor{journal};
  NaiveGraph naive;
  Terrain terrain{
      .cost = [this](const EntityId& portal) { return world.get(portal, "cost").as_real(); }};
};

TEST_P(Networks, AgreeWithBruteForceAcrossChangesAndRewinds) {
  std::mt19937 random(GetParam());
  std::vector<std::pair<Journal::Mark, NaiveGraph>> past;
  for (int round = 0; round < 40; ++round) {
    past.emplace_back(journal.mark(), naive);
    if (random() % 8 == 0) {
      past.resize(past.size() - (random() % std::min<std::size_t>(past.size(), 5)));
      journal.rollback(past.back().first);
      naive = past.back().second;
    } else if (naive.arcs.size() > 7 + (random() % 4)) {
      const auto doomed =
          std::next(naive.arcs.begin(), static_cast<int>(random() % naive.arcs.size()));
      editor.destroy(doomed->first);
      naive.arcs.erase(doomed);
    } else {
      const Arc arc{random() % size, random() % size, static_cast<double>(1 + (random() % 3))};
      naive.arcs[editor.connect(place(arc.from), place(arc.to), {{"cost", arc.cost}})] = arc;
      editor.connect(place(arc.to), place(arc.from), {{keys::layer, "other"}});
    }
    check_paths_and_centrality();
    check_components_and_order();
    const std::size_t source = random() % size;
    check_flow(source, (source + 1 + (random() % (size - 1))) % size);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Networks, testing::Range(1U, 7U));

class Network : public Networks {};

TEST_F(Network, LeavesOutForbiddenPlacesAndNamesABadPortal) {
  editor.connect(place(0), place(1), {{"cost", 1}});
  editor.connect(place(1), place(2), {{"cost", 0}});
  const Terrain without_two{.forbidden = [](const EntityId& each) { return each == place(2); }};
  EXPECT_THAT(spanning_tree(world, without_two).portals, ElementsAre(EntityId("p0>p1")));
  EXPECT_EQ(maximum_flow(world, place(0), place(2), without_two).amount, 0);
  EXPECT_THAT(test::message_from([&] { centrality(world, Centrality::closeness, terrain); }),
              HasSubstr("'p1>p2' is free"));
}

}  // namespace
}  // namespace elsewhen
