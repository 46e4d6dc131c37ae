#include "elsewhen/paths.h"

#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include "elsewhen/editor.h"
#include "elsewhen/grid.h"

#include "support/errors.h"

namespace elsewhen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Map : public testing::TestWithParam<unsigned> {
protected:
  Map() { journal.begin_effect({}); }

  std::string route(const char* from, const char* to, const Terrain& terrain = {},
                    const Estimate& estimate = {}) const {
    const auto path = shortest_path(world, EntityId(from), EntityId(to), terrain, estimate);
    std::string names;
    for (const EntityId& place : path ? path->places : std::vector<EntityId>{}) {
      names += (names.empty() ? "" : " ") + place.str();
    }
    return names;
  }

  double taxi_distance(const EntityId& from, const EntityId& to) const {
    const auto gap = [&](const Key& axis) {
      return std::abs(world.get(from, axis).as_real() - world.get(to, axis).as_real());
    };
    return gap(keys::x) + gap(keys::y);
  }

  World world;
  Journal journal{world};
  Editor editor{journal};
};

TEST_F(Map, AChangedPortalChangesTheNextAnswerAndSoDoesARewind) {
  lay_grid(editor, {.width = 3, .height = 2});
  const Journal::Mark before = journal.mark();
  editor.destroy(EntityId("2,1>3,1"));
  EXPECT_EQ(route("1,1", "3,1"), "1,1 1,2 2,2 3,2 3,1");
  editor.set(EntityId("1,1>1,2"), keys::destination, EntityId("3,1"));
  EXPECT_EQ(route("1,1", "3,1"), "1,1 3,1");
  journal.rollback(before);
  EXPECT_EQ(route("1,1", "3,1"), "1,1 2,1 3,1");
}

TEST_F(Map, TiesGoToTheFirstNamesWithOrWithoutAnEstimate) {
  lay_grid(editor, {.width = 3, .height = 3});
  const Estimate taxi = [this](auto& from, auto& to) { return taxi_distance(from, to); };
  EXPECT_EQ(route("1,1", "3,3"), "1,1 1,2 1,3 2,3 3,3");
  EXPECT_EQ(route("1,1", "3,3", {}, taxi), "1,1 1,2 1,3 2,3 3,3");
  EXPECT_EQ(route("2,2", "2,2"), "2,2");
}

TEST_F(Map, AnEstimateKeepsTheSearchNearTheStraightWay) {
  lay_grid(editor, {.width = 21, .height = 21});
  int looks = 0;
  const Terrain counting{.forbidden = [&looks](const EntityId&) { return ++looks < 0; }};
  route("1,11", "21,11", counting);
  const int without = std::exchange(looks, 0);
  route("1,11", "21,11", counting,
        [this](auto& from, auto& to) { return taxi_distance(from, to); });
  EXPECT_LT(looks * 4, without);
}

TEST_F(Map, AForbiddenPlaceCanBeLeftButNotEntered) {
  lay_grid(editor, {.width = 3, .height = 1});
  const Terrain terrain{.forbidden = [](const EntityId& place) { return place.str() == "2,1"; }};
  EXPECT_EQ(route("1,1", "3,1", terrain), "");
  EXPECT_EQ(route("1,1", "2,1", terrain), "");
  EXPECT_EQ(route("2,1", "3,1", terrain), "2,1 3,1");
  EXPECT_THAT(components(world, terrain),
              ElementsAre(ElementsAre(EntityId("1,1")), ElementsAre(EntityId("3,1"))));
}

TEST_F(Map, ANegativeCostNamesItsPortal) {
  lay_grid(editor, {.width = 2, .height = 1});
  const Terrain terrain{.cost = [](const EntityId&) { return -1.0; }};
  EXPECT_THAT(test::message_from([&] { route("1,1", "2,1", terrain); }), HasSubstr("'1,1>2,1'"));
}

constexpr double no_way = 1e9;
using Costs = std::vector<std::vector<double>>;

Costs floyd_warshall(Costs costs) {
  for (std::size_t via = 0; via < costs.size(); ++via) {
    for (std::vector<double>& row : costs) {
      for (std::size_t to = 0; to < costs.size(); ++to) {
        row[to] = std::min(row[to], row[via] + costs[via][to]);
      }
    }
  }
  return costs;
}

class RandomMap : public Map {};

TEST_P(RandomMap, AgreesWithFloydAndWarshall) {
  constexpr std::size_t size = 12;
  std::mt19937 random(GetParam());
  std::vector<EntityId> places;
  Costs direct(size, std::vector<double>(size, no_way));
  for (std::size_t i = 0; i < size; ++i) {
    places.push_back(editor.create(kinds::place, EntityId("p" + std::to_string(i))));
    direct[i][i] = 0;
  }
  Costs either_way = direct;
  for (std::size_t portals = 8 + random() % 24; portals > 0; --portals) {
    const std::size_t from = random() % size;
    const std::size_t to = random() % size;
    const auto cost = static_cast<double>(random() % 4);  // Free portals, loops and twins too.
    editor.connect(places[from], places[to], {{"cost", cost}});
    editor.connect(places[to], places[random() % size], {{keys::layer, "other"}});
    direct[from][to] = std::min(direct[from][to], cost);
    either_way[from][to] = either_way[to][from] = 0;
  }
  const Costs cheapest = floyd_warshall(direct);
  const Costs joined = floyd_warshall(either_way);
  const Terrain terrain{
      .cost = [this](const EntityId& portal) { return world.get(portal, "cost").as_real(); }};
  const auto within = [&](const std::vector<double>& costs, double most) {
    std::vector<EntityId> found;
    for (std::size_t to = 0; to < size; ++to) {
      if (costs[to] <= most) {
        found.push_back(places[to]);
      }
    }
    return found;
  };

  for (std::size_t from = 0; from < size; ++from) {
    EXPECT_EQ(reachable(world, places[from], terrain), within(cheapest[from], no_way - 1));
    EXPECT_EQ(reachable(world, places[from], terrain, 3), within(cheapest[from], 3));
    EXPECT_THAT(components(world), testing::Contains(within(joined[from], 0)));
    for (std::size_t to = 0; to < size; ++to) {
      const auto path = shortest_path(world, places[from], places[to], terrain);
      double paid = path ? 0 : no_way;
      for (const EntityId& portal : path ? path->portals : std::vector<EntityId>{}) {
        paid += world.get(portal, "cost").as_real();
      }
      EXPECT_EQ(paid, cheapest[from][to]);
      EXPECT_EQ(path ? path->cost : no_way, cheapest[from][to]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomMap, testing::Range(1U, 9U));

}  // namespace
}  // namespace elsewhen
