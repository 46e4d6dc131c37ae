#include <gmock/gmock.h>

#include "elsewhen/read_map.h"

#include "map_summary.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(Graphml, DataHaveTheTypesAndDefaultsOfTheirKeys) {
  const MapFile map = graphml(R"(
    <key id="a" for="node" attr.name="gold" attr.type="long"><default>5</default></key>
    <key id="b" for="node" attr.name="open" attr.type="boolean"/>
    <key id="c" for="all" attr.name="cost" attr.type="double"/>
    <key id="d" for="node" attr.name="code" attr.type="string"/>
    <graph edgedefault="undirected"><data key="c">2</data>
      <edge source="p" target="q"><data key="c">1.5e1</data></edge>
      <node id="p"><data key="a"> 7 </data><data key="b">True</data><data key="d">12</data></node>
      <node id="q"><data key="c">NaN</data><data key="d"><![CDATA[<&>]]></data></node>
      <edge source="p" target="q"/><edge source="q" target="q" directed="true"/>
    </graph>)");
  EXPECT_THAT(nodes_of(map),
              ElementsAre(R"(p{code: "12", gold: 7, open: true})", R"(q{code: "<&>", gold: 5})"));
  EXPECT_EQ(edges_of(map), "p~q{cost: 15.0} p~q q>q");
  EXPECT_EQ(stats_text(map.stats), "{cost: 2.0}");
}

TEST(Graphml, EveryNodeInsideAGroupIsAPlaceWithItsData) {
  const MapFile map = graphml(R"(<key id="a" for="node" attr.name="gold" attr.type="int"/>
    <graph edgedefault="directed"><node id="castle"><graph edgedefault="undirected">
      <node id="hall"><data key="a">1</data></node><node id="cell"><data key="a">2</data></node>
      <node id="keep"><graph><node id="top"/></graph></node><edge source="hall" target="top"/>
    </graph></node><node id="road"/><edge source="road" target="hall"/></graph>)");
  EXPECT_THAT(
      nodes_of(map),
      ElementsAre("castle{is_group: true}", R"(hall{gold: 1, group: "castle"})",
                  R"(cell{gold: 2, group: "castle"})", R"(keep{group: "castle", is_group: true})",
                  R"(top{group: "keep"})", "road"));
  EXPECT_EQ(edges_of(map), "hall~top road>hall");
}

TEST(Graphml, YedsDrawingGivesCentresLabelsColoursAndBends) {
  const MapFile map = graphml(R"(<key id="g" for="all" yfiles.type="nodegraphics"/>
    <graph edgedefault="directed">
    <node id="n0"><data key="g"><y:ShapeNode><y:Geometry x="10" y="20" width="40" height="30"/>
      <y:Fill color="#FFCC00"/><y:NodeLabel hasText="false"/><y:NodeLabel>Inn<y:LabelModel/>
      </y:NodeLabel><y:Shape type="ellipse"/></y:ShapeNode></data></node>
    <node id="n1"><data key="g"><y:ProxyAutoBoundsNode><y:Realizers active="1">
      <y:GroupNode><y:Geometry x="0" y="0" width="900" height="900"/></y:GroupNode>
      <y:GroupNode><y:Geometry x="100" y="0" width="2" height="2"/>
      <y:NodeLabel>&lt;html&gt;Old&lt;br&gt;mill &amp;amp; pond</y:NodeLabel></y:GroupNode>
    </y:Realizers></y:ProxyAutoBoundsNode></data></node>
    <edge source="n0" target="n1"><data key="g"><y:PolyLineEdge>
      <y:Path sx="20" sy="0" tx="0" ty="0"><y:Point x="101" y="35"/></y:Path>
      <y:EdgeLabel>ford</y:EdgeLabel></y:PolyLineEdge></data></edge></graph>)");
  EXPECT_THAT(
      nodes_of(map),
      ElementsAre(R"(n0{colour: "#ffcc00", height: 30.0, label: "Inn", shape: "ellipse", )"
                  R"(width: 40.0, x: 30.0, y: 35.0})",
                  R"(n1{height: 2.0, label: "Old\nmill & pond", width: 2.0, x: 101.0, y: 1.0})"));
  EXPECT_EQ(edges_of(map), R"(n0>n1{bends: [[50.0, 35.0], [101.0, 35.0]], label: "ford"})");
  EXPECT_EQ(stats_text(map.stats), R"({drawn_in: "yEd"})");
}

TEST(Graphml, GephisNodesGetAColourAndItsYGrowsUpwards) {
  std::string keys;
  std::string data;
  for (const auto& [id, value] :
       Cases{{"r", "255"}, {"g", "0"}, {"b", "16"}, {"x", "1"}, {"y", "2"}, {"size", "9"}}) {
    keys += std::string("<key for='node' attr.type='int' id='").append(id).append("'/>");
    data += std::string("<data key='").append(id).append("'>").append(value).append("</data>");
  }
  const MapFile map = graphml(keys + "<graph><node id='a'>" + data + "</node></graph>");
  EXPECT_THAT(nodes_of(map), ElementsAre(AllOf(HasSubstr("\"#ff0010\""), HasSubstr("y: 2"))));
  EXPECT_EQ(stats_text(map.stats), R"({drawn_in: "Gephi", y_up: true})");
}

TEST(Graphml, ItsDeclaredEncodingIsRead) {
  const MapFile map = read_graphml("m",
                                   "<?xml version='1.0' encoding='windows-1251'?><graphml>"
                                   "<graph><node id='\xCC\xE8\xF0'/></graph></graphml>");
  EXPECT_THAT(nodes_of(map), ElementsAre("Мир"));
}

}  // namespace
}  // namespace elsewhen::test
