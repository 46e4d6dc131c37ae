#include <gmock/gmock.h>

#include "elsewhen/read_map.h"

#include "map_summary.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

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

TEST(EdgeList, NamesThatDifferOnlyInCaseOrWidthAreQuestioned) {
  for (const char* rows :
       {"Тверь,Ulm\nUlm,ТВЕРЬ", "Bad Ems,Ulm\nUlm,Bad\u00A0Ems", "Ulm,Graz\nGraz,Ｕlm"}) {
    EXPECT_THAT(read_edge_list("m", std::string("from,to\n") + rows).warnings,
                ElementsAre(AllOf(HasSubstr("m:3"), HasSubstr("two places"))));
  }
}

TEST(EdgeList, TextAmongNumbersIsQuestionedAndAFenceOfMarkdownIsNoEdge) {
  const MapFile map = read_edge_list("m", "```csv\nfrom,to,km\na,b,1\nb,c,n/a\nc,a,2.5\n```\n");
  EXPECT_EQ(map.edges.size(), 3U);
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("m:4: 'n/a' is read as text")));
}

}  // namespace
}  // namespace elsewhen::test
