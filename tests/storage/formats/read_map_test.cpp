#include "elsewhen/read_map.h"

#include <gmock/gmock.h>

#include "map_summary.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Cases = std::vector<std::pair<std::string, std::string>>;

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

TEST(ReadMap, AccentsThatAreStoredApartAreJoinedInAnEdgeListAndQuestionedElsewhere) {
  const MapFile list = read_edge_list("m", "from,to\nZu\u0308rich,Ulm\nGraz,Z\u00FCrich\n");
  EXPECT_THAT(nodes_of(list), ElementsAre("Z\u00FCrich", "Ulm", "Graz"));
  EXPECT_THAT(list.warnings, IsEmpty());
  const ScratchFolder folder;
  EXPECT_THAT(read_map(folder.write("m.dot", "graph { Zu\u0308rich -- Z\u00FCrich }")).warnings,
              ElementsAre(HasSubstr("two places, as their accents are stored in two ways")));
}

}  // namespace
}  // namespace elsewhen::test
