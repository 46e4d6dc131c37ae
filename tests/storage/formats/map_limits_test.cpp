#include <gmock/gmock.h>

#include "elsewhen/read_map.h"

#include "map_summary.h"
#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The text once for each number from 0, with the number in the place of each `#`.
std::string numbered(int count, std::string_view text) {
  std::string all;
  for (int number = 0; number < count; ++number) {
    for (const char byte : text) {
      all += byte == '#' ? std::to_string(number) : std::string(1, byte);
    }
  }
  return all;
}

TEST(MapLimits, ANodeOrAnEdgeMayHave1024Attributes) {
  const auto edge_list = [](int count) { return "from,to" + numbered(count, ",k#") + "\na,b,1"; };
  const auto dictionary = [](int count) {
    return "a b {" + numbered(count - 1, "'k#': 1, ") + "'z': 1}";
  };
  const auto dot = [](int count) { return "graph {\n" + numbered(count, "a [k#=1] ") + "}"; };
  const auto node = [](int count) {
    return "<graph><node id='a'>" + numbered(count, "<data key='k#'>1</data>") + "</node></graph>";
  };
  EXPECT_EQ(read_edge_list("m", edge_list(1024)).edges.size(), 1U);
  EXPECT_EQ(read_edge_list("m", dictionary(1024)).edges.at(0).stats.size(), 1024U);
  EXPECT_EQ(read_dot("m", dot(1024)).nodes.at(0).stats.size(), 1024U);
  EXPECT_EQ(graphml(node(1024)).nodes.at(0).stats.size(), 1024U);
  EXPECT_EQ(graphml(node(1024)).warnings.size(), 51U);

  const auto is_refusal = [](const char* place) {
    return AllOf(HasSubstr(place), HasSubstr("at most 1024 attributes"));
  };
  EXPECT_THAT(message_from([&] { read_edge_list("m", edge_list(1025)); }), is_refusal("m:1"));
  EXPECT_THAT(message_from([&] { read_edge_list("m", dictionary(1025)); }), is_refusal("m:1"));
  EXPECT_THAT(message_from([&] { read_dot("m", dot(1025)); }), is_refusal("m:2"));
  EXPECT_THAT(message_from([&] { graphml(node(1025)); }), is_refusal("m.graphml:2"));
}

TEST(MapLimits, AShortFileThatStandsForAHugeMapIsRefused) {
  const std::string side = numbered(2049, "n# ");
  EXPECT_THAT(message_from([&] {
                read_dot("m", "digraph {\n{" + side + "} -> subgraph s {" + side + "} }");
              }),
              HasSubstr("m:2: a map may have at most 4194304 edges"));
  EXPECT_THAT(message_from([] {
                graphml("<key id='k'><default>" + std::string(1U << 20U, 'x') +
                        "</default></key><graph>" + numbered(513, "<node id='n#'/>") + "</graph>");
              }),
              HasSubstr("a map may have at most 8388608 attributes in all"));
}

TEST(MapLimits, TextOfDotCountsForEachNodeThatHasItEvenIfNoStatKeepsIt) {
  // A mebibyte counts as 16,384 attributes, so 512 of them reach the limit.
  const auto mebibyte_of = [](char byte) { return std::string(1U << 20U, byte); };
  const std::string nodes = numbered(600, "n# ");
  for (const std::string& text : {
           "graph { node [label=<<" + mebibyte_of('x') + ">>] " + nodes + "}",
           "graph { node [size=0." + mebibyte_of('0') + "] " + nodes + "}",
           "graph { " + numbered(600, "a,") + "a [" + mebibyte_of('k') + "=1] }",
           "graph \"" + mebibyte_of('\n') + R"(" { node [label="\G"] )" + nodes + "}",
           "graph { subgraph cluster" + mebibyte_of('x') + " {" + nodes + "} }",
       }) {
    EXPECT_THAT(message_from([&] { read_dot("m", text); }), HasSubstr("attributes in all"))
        << text.substr(0, 24);
  }
}

TEST(MapLimits, ALongKeyOfDotIsReadOnceForAllTheEdgesOfItsStatement) {
  // To read it for each of the million would be to read four terabytes.
  const std::string text = "graph { " + numbered(999, "a,") + "a -- " + numbered(999, "b,") +
                           "b [key=" + std::string(4U << 20U, 'k') + "] }";
  EXPECT_EQ(edges_of(read_dot("m", text)), "a~b");
}

TEST(MapLimits, ACommentOfDotMayBeOfAnyLength) {
  EXPECT_EQ(read_dot("m", "graph { a /*" + std::string(400'000, 'x') + "*/ }").nodes.size(), 1U);
}

TEST(MapLimits, SubgraphsMayNest200DeepAndBracesInTextDoNotCount) {
  const auto nested = [](std::size_t depth) {
    return R"(graph { a [label="{\"{", xlabel=<<b>{</b>>] /* { */ // {)"
           "\n" +
           std::string(depth, '{') + std::string(depth + 1, '}');
  };
  EXPECT_EQ(read_dot("m", nested(200)).nodes.size(), 1U);
  EXPECT_THAT(message_from([&] { read_dot("m", nested(201)); }),
              HasSubstr("m:2: subgraphs may nest at most 200 deep"));
}

}  // namespace
}  // namespace elsewhen::test
