#include <map>
#include <random>
#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "elsewhen/editor.h"
#include "elsewhen/map_world.h"
#include "elsewhen/read_map.h"
#include "elsewhen/write_map.h"

#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string stats_text(const std::vector<Stat>& stats) {
  Value::Map entries;
  for (const auto& [key, value] : stats) {
    entries.emplace_back(key, value);
  }
  return stats.empty() ? "" : to_string(Value::map(entries));
}

std::vector<std::string> nodes_of(const MapFile& map) {
  std::vector<std::string> nodes;
  nodes.reserve(map.nodes.size());
  for (const auto& [name, stats] : map.nodes) {
    nodes.push_back(name + stats_text(stats));
  }
  return nodes;
}

/// As in `a>b{cost: 1} b~c`, where `~` leads both ways.
std::string edges_of(const MapFile& map) {
  std::string text;
  for (const auto& [from, to, directed, stats] : map.edges) {
    text += text.empty() ? "" : " ";
    text += map.nodes[from].name + (directed ? ">" : "~") + map.nodes[to].name + stats_text(stats);
  }
  return text;
}

MapFile graphml(const std::string& content) {
  return read_graphml("m.graphml", "<graphml>\n" + content + "\n</graphml>\n");
}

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
  EXPECT_THAT(split.warnings, testing::ElementsAre(HasSubstr("m:2: the number 2 runs into")));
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

TEST(EdgeList, HoweverItIsSavedItGivesTheSameBoard) {
  for (const char* text : {
           "Ulm,Köln,1.5\nKöln,Graz,2\nUlm,Köln,3",
           "\xEF\xBB\xBFsource,target,weight\r\nUlm,Köln,1.5\r\nKöln,Graz,2\r\nUlm,Köln,3\r\n",
           "Roads;;\n;;\nOrt;Nach;weight\nUlm;K\xF6ln;1,5\n\nK\xF6ln;Graz;2\nUlm;K\xF6ln;3\n;;",
           "Roads, by Ann\nCity A,City B,weight\nUlm,Köln,1.5\nKöln,Graz,2\nUlm,Köln,3",
           "Roads of the south\n\nUlm\tKöln\t1.5\nKöln\tGraz\t2\nUlm\tKöln\t3",
           "Roads of the south\nUlm  Köln 1.5\n\nKöln\tGraz 2\n Ulm Köln 3 # old\n",
           "Roads, by Ann\nUlm Köln 1.5\nKöln Graz 2\nUlm Köln 3\n",
           "Ulm Köln 1,5\nKöln Graz 2\nUlm Köln 3",
           "# it's 5\" wide\n% more\nUlm | Köln | 1.5\n#Ulm|Rom|1\nKöln | Graz | 2\nUlm|Köln|3",
           "weight,To,From\n\"1.5\",\"Köln\",\"Ulm\"\n2, Graz, Köln\nweight,To,From\n3,Köln,Ulm",
           "weight,,Room 2,Room 1\n1.5,,Köln,Ulm\n2,,Graz,Köln\n3,,Köln,Ulm",
           "sep=;\n;from;to;weight\n;Ulm;Köln;1,5\n;Köln;Graz;2\n;Ulm;Köln;3",
           "Ulm Köln {'weight': 1.5}\nKöln Graz {'weight': 2, 'no': None}\nUlm Köln {'weight': 3}",
           "# FromNodeId\tToNodeId\tweight\nUlm\tKöln\t1.5\nKöln\tGraz\t2\nUlm\tKöln\t3",
       }) {
    EXPECT_EQ(edges_of(read_edge_list("m", text)),
              "Ulm~Köln{weight: 1.5} Köln~Graz{weight: 2} Ulm~Köln{weight: 3}")
        << text;
  }
}

TEST(EdgeList, AFirstRowIsAnEdgeUnlessItReadsAsAHeaderOrATitle) {
  for (const auto& [text, edges] : Cases{
           {"a,b", "a~b"},
           {"a,b\nc,d", "a~b c~d"},
           {"a b\n\nc d\nd e", "a~b c~d d~e"},
           {"1 2\n3 4", "1~2 3~4"},
           {"node1,node2\nnode3,node4", "node1~node2 node3~node4"},
           {"node1,node2\nUlm,Graz", "Ulm~Graz"},
           {"source,sink\nsink,a", "source~sink sink~a"},
           {"start,end,4\na,b,5", "start~end{weight: 4} a~b{weight: 5}"},
           {"me,you\n1,2\n2,3", "1~2 2~3"},
           {"hub,1\nhub,2\n1,2", "hub~1 hub~2 1~2"},
           {"a,b,\nb,c,1\nc,d,2", "a~b b~c{weight: 1} c~d{weight: 2}"},
           {"a,b,n/a\nb,c,1\nc,d,2", R"(a~b{column_3: "n/a"} b~c{weight: 1} c~d{weight: 2})"},
           {"My roads\nfrom to\na b", "a~b"},
           {"My roads\n\na b\nb c", "a~b b~c"},
           {"Roads\n\n\nfrom,to\na,b", "a~b"},
           {"One, two\n\na,b\nb,c", "a~b b~c"},
           {"New York,San Jose\nSan Jose,El Paso", "New York~San Jose San Jose~El Paso"},
           {"\"New York\" Rome\nRome \"Paris, TX\"", "New York~Rome Rome~Paris, TX"},
           {"New York -> Rome\nRome -- Oslo", "New York~Rome Rome~Oslo"},
           {"1,1 1,2\n1,2 2,2", "1,1~1,2 1,2~2,2"},
           {"(0, 0) (0, 1) {}", "(0, 0)~(0, 1)"},
           {"(0, 0),(0, 1),{'a': 1, 'b': True}", "(0, 0)~(0, 1){a: 1, b: true}"},
           {"a,#b\n#b,c\n#d,#e", "a~#b #b~c #d~#e"},
       }) {
    EXPECT_EQ(edges_of(read_edge_list("m", text)), edges) << text;
  }
}

TEST(EdgeList, WhatIsOnlyAGuessIsAWarning) {
  for (const auto& [text, warning] :
       Cases{{"Hier,Dort\nUlm,Graz\nGraz,Linz\nLinz,Ulm",
              "m:1: 'Hier' and 'Dort' are read as places"},
             {"Old roads\nUlm Graz", "m:1: this line is taken for a title"},
             {"town,miles\nUlm,3", "m:1: 'town' and 'miles' are taken for the ends"},
             {"Ulm,Graz\nGraz,ULM", "m:2: 'Ulm' and 'ULM' are read as two places"}}) {
    EXPECT_THAT(read_edge_list("m", text).warnings, ElementsAre(HasSubstr(warning)));
  }
}

TEST(ReadMap, TheContentTellsTheFormatWhereTheExtensionDoesNot) {
  const ScratchFolder folder;
  for (const auto& [name, text] :
       Cases{{"a.txt", "// roads\nDiGraph{a->b}"},
             {"b.GV", "digraph { a -> b }"},
             {"c.xml",
              "<graphml><graph edgedefault='directed'><node id='a'/><node id='b'/>"
              "<edge source='a' target='b'/></graph></graphml>"}}) {
    EXPECT_EQ(edges_of(read_map(folder.write(name, text))), "a>b") << name;
  }
  const std::string utf16(
      "\xFF\xFE"
      "a\0 \0b\0",
      8);
  EXPECT_EQ(edges_of(read_map(folder.write("d", utf16))), "a~b");
  EXPECT_EQ(edges_of(read_map(folder.write("e", "graph tree\n"))), "graph~tree");
}

TEST(ReadMap, ABrokenMapNamesFileLineAndCause) {
  const ScratchFolder folder;
  const auto in_graph = [](const std::string& line_4) {
    return "<graphml><key id='k' attr.type='int'/>\n<graph>\n<node id='a'/>\n" + line_4 +
           "\n</graph></graphml>";
  };
  for (const auto& [text, complaint] : Cases{
           {in_graph("<node id='b'>"), "m.graphml:5: the XML is broken"},
           {"<graphml>\n<graph>\n<node id", "m.graphml:3: the XML ends before"},
           {in_graph("<node id='a'/>"), "m.graphml:4: there is already a node"},
           {in_graph("<edge source='a' target='z'/>"), "m.graphml:4: the edge's target is 'z'"},
           {in_graph("<node id='b'><data key='k'>many</data></node>"),
            "m.graphml:4: 'k' is declared as int"},
           {"<?xml version='1.0'?>\n<gexf/>", "m.xml:2: this is no GraphML"},
           {"digraph {\na -> b\nb -- c }", "m.dot:3: syntax error near '--'"},
           {"digraph {\na -> b", "m.dot:2: syntax error: the file ends"},
           {"graph {\na [label=\"two\nlines\"]\nb -- ]\n}", "m.dot:4: syntax error near ']'"},
           {"graph {\na -- b\nb [label=\"open]\nc\n}\n", "m.dot:3: syntax error scanning a quoted"},
           {"graph {}", "m.dot:1: the map is empty"},
           {" \n", "m.csv:1: the file is empty"},
           {"from,to\n", "m.csv:1: there are no edges"},
           {"from,to\na,b\n\nc\n", "m.csv:4: an edge needs two ends"},
           {"a b\nb\nb c\n", "m.txt:2: an edge needs two ends"},
           {"from,to\na,\"b\nc,d\n", "m.csv:2: a quote opens"},
           {"from,to\na,b\nb,c\nParis, TX,b\n", "m.csv:4: this line has 3 cells"},
           {",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0", "m.csv:1: this is a matrix"},
           {"Id,Label\n1,Ulm\n", "m.csv:1: this is a table of nodes"},
           {"These are my notes on maps.", "m.txt:1: this is no map"},
       }) {
    const auto file = folder.write(complaint.substr(0, complaint.find(':')), text);
    const Error error = error_from([&] { read_map(file); });
    EXPECT_THAT(error.what(), HasSubstr(complaint));
    EXPECT_EQ(error.kind(), ErrorKind::bad_input);
  }
}

std::map<std::string, std::string> contents_of(const World& world) {
  std::map<std::string, std::string> contents;
  for (const EntityId& entity : world.entities()) {
    contents[entity.str()] = stats_text(world.stats(entity));
  }
  return contents;
}

TEST(MapWorld, NamesThatAreTheEnginesGiveWay) {
  const World world = world_of(read_dot("m", R"(graph {
      world [name=1, data_name=2, _x=3, kind=4]; white -- world [layer=5]; world -- white })"),
                               {EntityId("white")});
  EXPECT_EQ(contents_of(world)["place_world"],
            R"({data__x: 3, data_data_name: 1, data_kind: 4, data_name: 2, kind: "place", )"
            R"(label: "world"})");
  EXPECT_EQ(world.get(EntityId("place_world>place_white"), "data_layer"), Value(5));
  EXPECT_EQ(world.get(EntityId("place_white>place_world#2"), keys::layer), Value("map"));
  EXPECT_EQ(world.all(kinds::portal).size(), 4);
}

/// Makes worlds of all that is hard to write down.
class AwkwardWorld {
public:
  explicit AwkwardWorld(unsigned seed) : dice_(seed) {
    world.put(world_entity, keys::kind, kinds::world);
    Journal journal(world);
    journal.begin_effect({});
    Editor editor(journal);
    std::vector<EntityId> ends{editor.create(kinds::character, EntityId("red"))};
    for (int count = 0; count < 12; ++count) {
      const EntityId name(text() + "." + std::to_string(count) + "x" + text());
      const bool is_thing = count > 6;
      ends.push_back(editor.create(is_thing ? kinds::thing : kinds::place, name, stats()));
      if (is_thing && below(4) > 0) {
        editor.set(name, keys::location, ends[1 + below(ends.size() - 2)]);
      }
      if (below(5) == 0) {
        editor.join(name, ends.front());
      }
    }
    editor.join(ends.back(), ends.front());
    for (int count = 0; count < 30; ++count) {
      std::vector<Stat> own = stats();
      own.push_back({keys::layer, below(3) == 0 ? Text("l" + text()) : default_layer});
      const EntityId& from = ends[below(3) == 0 ? below(ends.size()) : 1];
      const EntityId name("road " + std::to_string(count));
      editor.connect(from, ends[below(4)], own, below(4) == 0 ? std::optional(name) : std::nullopt);
    }
    editor.set(world_entity, "era", value());
  }

  World world;

private:
  std::size_t below(std::size_t count) { return dice_() % count; }

  std::string text() {
    static const std::vector<std::string> pieces{
        "\"", "\\", "\n", "\r", "\t", " ",    "<b>",  "&amp;",  "]]>", "Ж", "駅",   "🎲", "\\N",
        "%",  "'",  "1",  "0",  ".5", "true", "\x01", "\uFEFF", "e",   "-", "node", "#2"};
    std::string text;
    for (std::size_t left = below(4); left > 0; --left) {
      text += pieces[below(pieces.size())];
    }
    return text;
  }

  Value value() {
    const std::vector<Value> values{text(),
                                    text(),
                                    text(),
                                    true,
                                    -7,
                                    2.0,
                                    1e300,
                                    0.1,
                                    EntityId("red"),
                                    Value::list({1, text()}),
                                    Value::map({{3, text()}})};
    return values[below(values.size())];
  }

  std::vector<Stat> stats() {
    const std::vector<std::string> names{"x",    "y",    "label",         "pos",
                                         "key",  "type", "charset",       "Node",
                                         "edge", "size", "elsewhen_stats"};
    std::vector<Stat> stats;
    for (std::size_t left = below(5); left > 0; --left) {
      stats.push_back({below(4) == 0 ? "k" + text() : names[below(names.size())], value()});
    }
    return stats;
  }

  std::mt19937 dice_;
};

TEST(WriteMap, ReadingWhatWasWrittenGivesTheSameWorld) {
  for (unsigned seed = 1; seed <= 150; ++seed) {
    World world = AwkwardWorld(seed).world;
    if (seed == 1) {
      world.put(world_entity, "saga", std::string(40'000, 'a'));
    }
    for (const MapFile& map :
         {read_graphml("m", write_graphml(world)), read_dot("m", write_dot(world))}) {
      const World back = world_of(map);
      for (const auto& [name, stats] : contents_of(world)) {
        ASSERT_EQ(stats_text(back.stats(EntityId(name))), stats) << name << ", seed " << seed;
      }
      ASSERT_EQ(back.hash(), world.hash()) << seed;
      ASSERT_THAT(map.warnings, IsEmpty());
    }
  }
}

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

TEST(NamesInMaps, AccentsThatAreStoredApartAreJoinedInAnEdgeListAndQuestionedElsewhere) {
  const MapFile list = read_edge_list("m", "from,to\nZu\u0308rich,Ulm\nGraz,Z\u00FCrich\n");
  EXPECT_THAT(nodes_of(list), ElementsAre("Z\u00FCrich", "Ulm", "Graz"));
  EXPECT_THAT(list.warnings, IsEmpty());
  const ScratchFolder folder;
  EXPECT_THAT(read_map(folder.write("m.dot", "graph { Zu\u0308rich -- Z\u00FCrich }")).warnings,
              ElementsAre(HasSubstr("two places, as their accents are stored in two ways")));
}

TEST(NamesInMaps, ThoseOfAnEdgeListThatDifferOnlyInCaseOrWidthAreQuestioned) {
  for (const char* rows :
       {"Тверь,Ulm\nUlm,ТВЕРЬ", "Bad Ems,Ulm\nUlm,Bad\u00A0Ems", "Ulm,Graz\nGraz,Ｕlm"}) {
    EXPECT_THAT(read_edge_list("m", std::string("from,to\n") + rows).warnings,
                ElementsAre(AllOf(HasSubstr("m:3"), HasSubstr("two places"))));
  }
}

TEST(EdgeListCells, TextAmongNumbersIsQuestionedAndAFenceOfMarkdownIsNoEdge) {
  const MapFile map = read_edge_list("m", "```csv\nfrom,to,km\na,b,1\nb,c,n/a\nc,a,2.5\n```\n");
  EXPECT_EQ(map.edges.size(), 3U);
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("m:4: 'n/a' is read as text")));
}

}  // namespace
}  // namespace elsewhen::test
