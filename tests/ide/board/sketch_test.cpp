#include <gmock/gmock.h>

#include "board_desk.h"

namespace elsewhen::test {
namespace {

class Sketches : public BoardDesk {
protected:
  Sketches() : BoardDesk({640, 520}) {}
};

QString yed_node(const QString& name, const QString& box, const QString& inside = {}) {
  return QString(R"(<node id="%1"><data key="g"><y:ShapeNode><y:Geometry %2/>
    <y:Fill color="#FFCC00"/><y:NodeLabel>%1</y:NodeLabel><y:Shape type="rectangle"/>
    </y:ShapeNode></data>%3</node>)")
      .arg(name, box, inside);
}

TEST_F(Sketches, ADiagramKeepsItsBoxesAndBendsWhateverTheGamesLook) {
  start_on_map("m.graphml",
               R"(<graphml xmlns:y="http://www.yworks.com/xml/graphml">
             <key for="node" id="g" yfiles.type="nodegraphics"/>
             <key for="edge" id="e" yfiles.type="edgegraphics"/><graph edgedefault="directed">)" +
                   yed_node("a", R"(x="0" y="0" width="120" height="30")") +
                   yed_node("z", R"(x="240" y="120" width="150" height="120")",
                            "<graph>" + yed_node("b", R"(x="300" y="180" width="30" height="30")") +
                                "</graph>") +
                   R"(<edge source="a" target="b"><data key="e"><y:PolyLineEdge>
             <y:Path><y:Point x="60" y="195"/></y:Path></y:PolyLineEdge></data></edge>
             <edge source="b" target="a"/></graph></graphml>)",
               "game.look { board = { style = 'checkered' }, y_up = true }");
  EXPECT_LE((at("b") - beside("a", {8.5, 6})).manhattanLength(), 2);
  EXPECT_EQ(colour_at(beside("a", {1.8, 0.35})).name(), "#ffcc00");
  EXPECT_EQ(place_at(beside("a", {1.8, 0.35})), "a");
  EXPECT_EQ(place_at(beside("a", {2.2, 0})), "none");
  EXPECT_EQ(place_at(at("b")), "b");
  EXPECT_EQ(place_at(beside("b", {1.5, 0})), "z");
  EXPECT_EQ(view->spot_at(beside("a", {0, 5})).portal, EntityId("a>b"));
  EXPECT_EQ(view->spot_at(beside("a", {4.25, 3})).portal, EntityId("b>a"));
}

TEST_F(Sketches, ASketchIsAsLargeWhateverItsUnits) {
  const auto places_with = [this](double unit, double origin) {
    QString nodes;
    for (const auto& [name, x, y] : {std::tuple("a", 0, 0), {"b", 4, 0}, {"c", 4, 3}}) {
      nodes += QString(R"(<node id="%1"><data key="x">%2</data><data key="y">%3</data></node>)")
                   .arg(name)
                   .arg(origin + x * unit, 0, 'g', 17)
                   .arg(origin + y * unit, 0, 'g', 17);
    }
    start_on_map("m.graphml", R"(<graphml><key id="x" for="node" attr.name="x" attr.type="double"/>
      <key id="y" for="node" attr.name="y" attr.type="double"/><graph edgedefault="undirected">)" +
                                  nodes + R"(<edge source="a" target="c"/></graph></graphml>)");
    return std::pair(at("b") - at("a"), at("c") - at("b"));
  };
  const auto [across, down] = places_with(1, 0);
  EXPECT_GT(across.x(), 100);
  EXPECT_NEAR(down.y(), across.x() * 0.75, 2);
  for (const auto& [unit, origin] : {std::pair(1e-7, 0.0), {250.0, 5e6}}) {
    EXPECT_LE((places_with(unit, origin).first - across).manhattanLength(), 1) << unit;
  }
}

TEST_F(Sketches, ParallelEdgesAreTwoLinesWithoutArrows) {
  start_on_map("m.csv", "from,to\na,b\na,b\n");
  std::set<EntityId> portals;
  const QPoint middle = (at("a") + at("b")) / 2;
  const QPoint along = at("b") - at("a");
  for (int step = -100; step <= 100; ++step) {
    const QPoint point = middle + QPoint(along.y(), -along.x()) * step / 150;
    if (const auto portal = view->spot_at(point).portal) {
      portals.insert(*portal);
    }
  }
  EXPECT_THAT(portals, testing::ElementsAre(EntityId("a>b"), EntityId("a>b#2")));
}

}  // namespace
}  // namespace elsewhen::test
