#include <thread>

#include <gmock/gmock.h>

#include "elsewhen/read_map.h"

#include "map_summary.h"
#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Dot, DefaultsSubgraphsLabelsAndPositionsAreRead) {
  const MapFile map = read_dot("m.dot", R"(digraph town { era=3
    node [gold=1]; a [pos="10,20.5!", label="\N\nstreet"]
    subgraph cluster_keep { node [gold=2.5]; b [label=<<b>Old</b> &amp;<br/>new>]; c [code=007] }
    a -> {b c} [open=true]; a -> b [pos="e,9,9 0,0 4,0 8,0 12,0"] })");
  EXPECT_THAT(nodes_of(map),
              ElementsAre(R"(a{gold: 1, label: "a\nstreet", x: 10, y: 20.5})",
                          R"(b{gold: 2.5, group: "cluster_keep", label: "Old &\nnew"})",
                          R"(c{code: "007", gold: 2.5, group: "cluster_keep"})"));
  EXPECT_EQ(edges_of(map),
            "a>b{open: true} a>c{open: true} "
            "a>b{bends: [[0.0, 0.0], [3.0, 0.0], [6.0, 0.0], [9.0, 0.0], [12.0, 0.0]]}");
  EXPECT_EQ(stats_text(map.stats), R"({drawn_in: "Graphviz", era: 3, y_up: true})");
  EXPECT_EQ(edges_of(read_dot("m", "strict graph { a -- b; b -- a; a -- b }")), "a~b");
  EXPECT_EQ(edges_of(read_dot("m", "graph { charset=latin1; K\xF6ln -- b }")), "Köln~b");
}

// Graphviz 2.42 reads each of these just so.
TEST(Dot, TheCornersOfTheLanguageMeanWhatTheyDoToGraphviz) {
  EXPECT_EQ(edges_of(read_dot("m", "DiGraph { a, b -> c -> { e d } }")), "a>c b>c c>e c>d");
  EXPECT_EQ(edges_of(read_dot("m", "digraph { subgraph s { a } subgraph s { b } -> c }")),
            "a>c b>c");
  EXPECT_EQ(edges_of(read_dot("m", "graph { \"a\" + \"b\\\nc\" -- -.5 # note\n }")), "abc~-.5");

  const MapFile defaults = read_dot("m", "graph { a node [n=1] { node [m=2] b a } c }");
  EXPECT_EQ(defaults.nodes.at(0).stats.size(), 0U);
  EXPECT_EQ(defaults.nodes.at(1).stats.size(), 2U);
  EXPECT_EQ(defaults.nodes.at(2).stats.size(), 1U);

  EXPECT_EQ(edges_of(read_dot("m", "graph { a:p -- b [key=k]; b:q:n -- a [key=k]; a -- b }")),
            R"(a~b{headport: "q:n", tailport: "p"} a~b)");

  const MapFile split = read_dot("m", "graph {\n2x }");
  EXPECT_EQ(split.nodes.size(), 2U);
  EXPECT_THAT(split.warnings, ElementsAre(HasSubstr("m:2: the number 2 runs into")));
}

// These are the labels that Graphviz 2.42 draws.
TEST(Dot, TheLabelOfAnEdgeMayNameItAndItsEnds) {
  EXPECT_EQ(edges_of(read_dot("m", R"(digraph { c -> d [label="\E \T"] })")),
            R"(c>d{label: "c->d c"})");
  EXPECT_EQ(edges_of(read_dot("m", R"(graph { a -- b [label="\E"] })")), R"(a~b{label: "a--b"})");
}

TEST(Dot, NoFileLeavesATraceOnTheNext) {
  for (const char* broken :
       {"graph { a [label=\"open", "graph { a /* open", "graph { a [label=<<b>",
        "graph { a } } graph { b }", "graph { 1x -- } graph { c }"}) {
    EXPECT_THAT(message_from([&] { read_dot("m.dot", broken); }), HasSubstr("m.dot:1: syntax"));
    const MapFile next = read_dot("m.dot", "graph { p -- q }");
    EXPECT_EQ(edges_of(next), "p~q") << broken;
    EXPECT_THAT(next.warnings, IsEmpty());
  }
}

TEST(Dot, ThreadsMayReadAtOnce) {
  std::vector<std::jthread> readers;
  for (const std::string name : {"a", "b", "c"}) {
    readers.emplace_back([name] {
      for (int round = 0; round < 200; ++round) {
        ASSERT_EQ(edges_of(read_dot("m", "graph { z -- " + name + " }")), "z~" + name);
      }
    });
  }
}

}  // namespace
}  // namespace elsewhen::test
