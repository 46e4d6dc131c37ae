#include <algorithm>
#include <initializer_list>
#include <random>
#include <sstream>
#include <utility>

#include <gmock/gmock.h>

#include "elsewhen/pgn.h"

#include "pgn_outline.h"
#include "support/files.h"

namespace elsewhen {
namespace {

using test::read_games;
using testing::ElementsAre;
using testing::HasSubstr;
using Tag = MoveTree::Tag;

struct Case {
  std::string pgn;
  std::vector<std::string> outlines;
};

void expect_games(std::initializer_list<Case> cases) {
  for (const auto& [pgn, outlines] : cases) {
    EXPECT_EQ(test::outlines(pgn), outlines) << pgn;
  }
}

const std::string header = "[Event \"A\"]\n\n";
const std::string next_game = "[Event \"B\"]\n\n1. d4 {kept} d5 *\n";
const std::string next_outline = "d4{kept} d5 *";

TEST(PgnReader, KeepsTagsInOrderAndTheLineAndNumberOfEachMove) {
  const MoveTree game =
      read_games("\n[White \"W\"]\n[Event \"E\"]\n\n1. e4 {a\nb} 1… e5\n2 Nf3 Nc6 (2..d6) 1-0")[0];
  EXPECT_EQ(game.line, 2U);
  EXPECT_THAT(game.tags, ElementsAre(Tag{"White", "W"}, Tag{"Event", "E"}));
  EXPECT_EQ(game.tag("Event"), "E");
  EXPECT_EQ(game.tag("Site"), std::nullopt);
  std::vector<std::string> places;
  for (const std::size_t index : game.main_line()) {
    places.push_back(std::to_string(game.nodes[index].line) + ':' + game.nodes[index].number);
  }
  EXPECT_THAT(places, ElementsAre("5:1.", "6:1...", "7:2", "7:"));
}

TEST(PgnReader, TakesTagsAsPeopleWriteThem) {
  const MoveTree game = read_games(R"([Event "a \"b\" \\ c"] [Site "The "Big" Hall [2]"][Round""]

  [ White
    "Réti – R" ]
[Black “Tal”]
[Source "C:\games\"]
[Source "again"] 1. e4 *)")[0];
  EXPECT_THAT(game.tags,
              ElementsAre(Tag{"Event", R"(a "b" \ c)"}, Tag{"Site", R"(The "Big" Hall [2])"},
                          Tag{"Round", ""}, Tag{"White", "Réti – R"}, Tag{"Black", "Tal"},
                          Tag{"Source", R"(C:\games\)"}, Tag{"Source", "again"}));
  EXPECT_EQ(test::outline(game), "e4 *");
}

TEST(PgnReader, HangsEachVariationBesideTheMoveThatItReplaces) {
  expect_games({
      {"1. e4 c5 (1... e5 2. Nf3 (2. f4 exf4) 2... Nc6) (1... e6 2. d4) 2. Nf3 *",
       {"e4 <c5 Nf3|e5 <Nf3 Nc6|f4 exf4>|e6 d4> *"}},
      {"1. c4 e5 (1... e5 2. g3) 2. Nc3 *", {"c4 <e5 Nc3|e5 g3> *"}},
      {"1. e4 e5 ((1... c5) 1... e6 2. d4) *", {"e4 <e5|c5|e6 d4> *"}},
      {header + "(1. d4) 1. e4 e5 *", {"<e4 e5|d4> *"}},
      {"1. e4 () e5 (()) 2. Nf3 *", {"e4 e5 Nf3 *"}},
      {"1. e4 e5 (1... f6 2. d4 g5 3. Qh5# 1-0) 2. Nf3 *", {"e4 <e5 Nf3|f6 d4 g5 Qh5#> *"}},
      {"1. e4 e5 1-0 (1... c5 2. Nf3)", {"e4 <e5|c5 Nf3> 1-0"}},
  });
}

TEST(PgnReader, TakesMoveNumbersInAnyFormOrNone) {
  for (const char* pgn :
       {"1.e4 e5 2.Nf3", "1. e4 1 ... e5 2 . Nf3", "1.e4 1…e5 2.Nf3", "1. e4 1. ... e5 2. Nf3",
        "e4 e5 Nf3", "e4\ne5\nNf3", "1 e4 e5 2Nf3", "1.\ne4\n1.\n... e5\n2.\nNf3",
        "1. e4\n1. e5\n2. Nf3", "1. e4, e5, 2. Nf3.", "1.\u00A0e4\u2009e5\t2.\u202FNf3"}) {
    expect_games({{pgn, {"e4 e5 Nf3"}}});
  }
}

TEST(PgnReader, TurnsSymbolsIntoNags) {
  expect_games({
      {"1. e4! e5? 2. a3!! a6?? 3. b3!? b6 ?! $255", {"e4$1 e5$2 a3$3 a6$4 b3$5 b6$6$255"}},
      {"1. e4 +- e5 -+ 2. a3 +/- a6 -/+ 3. b3 = b6 += 4. c3 =+ c6 N",
       {"e4$18 e5$19 a3$16 a6$17 b3$10 b6$14 c3$15 c6$146"}},
      {"1. e4± e5∓ 2. a3∞ a6!?⩲ 3. b3 +− b6$1$14", {"e4$16 e5$17 a3$13 a6$5$14 b3$18 b6$1$14"}},
      {"1. Qh5++- e8=Q+! 2. e8=Q= O-O-+", {"Qh5+$18 e8=Q+$1 e8=Q$10 O-O$19"}},
      {"1. e4 (!) e5 ($142 1... c5) $2", {"e4$1 <e5$2|c5$142>"}},
  });
}

TEST(PgnReader, PassesNotationOnAsWritten) {
  expect_games({
      {"1. 0-0 0-0-0 2.0–0 O—O+ 0-1", {"0-0 0-0-0 0-0 O-O+ 0-1"}},
      {"1. ♘f3 e7–e5 2. e8=♕ a1(Q) 3. N@f3 Sf6", {"♘f3 e7-e5 e8=♕ a1(Q) N@f3 Sf6"}},
      {"1. exd6 e.p. axb3e.p. 2. hxg6ep cxd3 (e.p.) 3. a3 +", {"exd6 axb3 hxg6 cxd3 a3"}},
      {"1. -- Z0 2. 0000 @@@@ 3.--", {"-- -- -- -- --"}},
      {header + "1. 32-28 19x23 2. 5254 nonsense *", {"32-28 19x23 5254 nonsense *"}},
  });
}

TEST(PgnReader, GivesResultsTheirStandardSpelling) {
  expect_games({
      {"1. e4 ½-½ 1. d4 ½–½ 1. c4 1/2", {"e4 1/2-1/2", "d4 1/2-1/2", "c4 1/2-1/2"}},
      {"1. e4 1–0 1. d4 0 - 1 1. Qh7#1-0 1. e4*", {"e4 1-0", "d4 0-1", "Qh7# 1-0", "e4 *"}},
  });
}

TEST(PgnReader, PutsEachCommentWithTheMoveThatItSpeaksOf) {
  expect_games({
      {"{a} 1. {b} e4 {c} {} { d } e5 *", {"{a}{b} e4{c}{d} e5 *"}},
      {"1. e4 ({a} 1. d4 {b}) {c} 1... e5 (1... c5) {d} *", {"<e4 <{c}e5{d}|c5>|{a}d4{b}> *"}},
      {"1. e4 ({a}) e5 1-0 {b}\n{c}\n\n{d}\n", {"e4{a} e5{b}{c}{d} 1-0"}},
      {"1. e4 *\n\n{a}\n[Event \"B\"]\n{b}\n[Site \"C\"] 1. d4 *", {"e4 *", "{a}{b} d4 *"}},
      {"1. e4 ; a } (\n; b\ne5 {; 1-0 ( { c} *", {"e4{a } (\nb} e5{; 1-0 ( { c} *"}},
      {"%skip\n1. e4\n% 1-0 {\ne5 {a \r\n[%clk 0:01]\n\n%b} *", {"e4 e5{a\n[%clk 0:01]\n\n%b} *"}},
      {"1. e4 {see\n[Event \"X\"]\n1. d4 *} e5 *", {"e4{see\n[Event \"X\"]\n1. d4 *} e5 *"}},
      {"1. e4 $1} e5 *", {"e4$1 e5 *"}},
  });
}

TEST(PgnReader, FindsGamesThatLackTagsMovesResultsOrSpace) {
  expect_games({
      {header + "1. e4 1-0" + next_game, {"e4 1-0", next_outline}},
      {header + "1. e4\n" + next_game, {"e4", next_outline}},
      {header + "*\n" + next_game, {"*", next_outline}},
      {header + next_game, {"", next_outline}},
      {"[White \"A\"]\n\n[White \"B\"]\n1. e4", {"", "e4"}},
      {"1. e4\n\n1. d4 d5\n1. c4 0-1\nNf3 Nf6", {"e4", "d4 d5", "c4 0-1", "Nf3 Nf6"}},
      {header + "1. e4 e5\n\n\n2. Nf3\n\nNc6 *", {"e4 e5 Nf3 Nc6 *"}},
      {"1. e4 ee5 1-0\n1. dd d5 2. c4 e6", {"e4 ee5 1-0", "dd d5 c4 e6"}},
      {"31... Qe3 32. Kh1 *", {"Qe3 Kh1 *"}},
  });
}

TEST(PgnReader, SkipsTextBetweenGames) {
  for (const std::string title :
       {"My games (2024) {draft\n", "Round 2: Tal - Keres, 1-0\n=====\n\n", "-----\n", "[Part 2]\n",
        "2. The e4 games\n", "1. e4 openings\n", "```pgn\n", "Game 2 "}) {
    expect_games({{title + next_game, {next_outline}}});
    expect_games({{("1. e4 1-0\n" + title).append(next_game), {"e4 1-0", next_outline}}});
  }
  expect_games({
      {"1. e4 e5\n\nThe second game\n-----\n" + next_game, {"e4 e5", next_outline}},
      {"1. e4 e5\n\nThe second game\n1. d4 d5\n\nThe end", {"e4 e5", "d4 d5"}},
      {"1. e4 1-0 (on time)\n" + next_game, {"e4 1-0", next_outline}},
  });
}

TEST(PgnReader, ReportsABrokenGameAndReadsTheNextWhole) {
  struct Fault {
    std::string pgn;
    std::string outline;
    std::string cause;
  };
  const std::vector<Fault> faults{
      {header + "1. e4 e5\n{oops 2. Nf3 1-0\n\n", "e4 e5 !4", "comment"},
      {header + "1. e4 e5 {oops 1-0", "e4 e5 !3", "comment"},
      {header + "1. e4 1-0 {oops\n", "e4 1-0 !3", "comment"},
      {header + "1. e4 e5\n(1... c5 (1... e6) 2. Nf3 1-0\n\n", "e4 e5 !4", "never closed"},
      {header + "1. e4 e5\n) 2. Nf3 (2. f4) 1-0\n", "e4 e5 1-0 !4", "closes no variation"},
      {header + "1. e4 e5\n\nWhite now erred\n2. Ke2 *\n", "e4 e5 * !5", "text among the moves"},
      {header + "1. e4 e5\n[Better is c5]\n2. Ke2 *\n", "e4 e5 * !4", "among the moves"},
      {"[Event \"A\"]\n[Site \"B]\n[Round \"1\"]\n\n1. e4 *\n", "* !2", "tag"},
      {"[Event \"A\"]\n[Site \"B\"\n[Round \"1\"]\n\n1. e4 *\n", "* !2", "tag"},
      {"[Event \"A\"]\nSite \"B\"]\n\n1. e4 *\n", "* !2", "tag"},
      {"[Event A]\n[Site \"B\"]\n\n1. e4 *\n", "* !1", "tag"},
      {"[Event \"A\n\n1. e4 *\n", "* !1", "tag"},
  };
  for (const auto& [pgn, outline, cause] : faults) {
    expect_games({{pgn, {outline}}, {pgn + next_game, {outline, next_outline}}});
    EXPECT_THAT(read_games(pgn).at(0).problem.value().cause, HasSubstr(cause)) << pgn;
  }
  expect_games({
      {"1. e4 {oops e5 1-0\n\n1. d4 {kept} d5 *", {"e4 !1", next_outline}},
      {"1. e4 (1. c4 1-0\n1. d4 {kept} d5 *", {"e4 !1", next_outline}},
  });
}

TEST(PgnReader, FindsNoGamesInProseOrTables) {
  expect_games({
      {"", {}},
      {"a1\x02h8\x03\n", {}},
      {"Dear all,\n\n1. Bring a board.\n2. We open with e4 (or d4).\n* It ended 1-0.\n", {}},
      {"white,black,result\nTal,Keres,1-0\n1,2,3\n", {}},
      {"[section]\nkey = \"value\"\n[Other]\n", {}},
      {R"({"moves": ["e4", "e5"], "result": "1-0"})", {}},
  });
}

TEST(PgnReader, FindsNoMovesInRandomBytes) {
  std::mt19937 random(2);
  std::string bytes(300'000, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
  const std::vector<MoveTree> games = read_games(bytes);
  EXPECT_LE(games.size(), 1U);  // The last brace may look like a comment that never closes.
  EXPECT_TRUE(games.empty() || games[0].problem);
}

/// Main plies, all moves, leaves and null moves.
std::string counts_of(const MoveTree& game) {
  const auto leaves =
      std::ranges::count_if(game.nodes, [](const auto& node) { return node.children.empty(); });
  std::ostringstream counts;
  counts << game.main_line().size() << ' ' << game.nodes.size() - 1 << ' ' << leaves << ' '
         << std::ranges::count(game.nodes, MoveTree::null_move, &MoveTree::Node::notation);
  return counts.str();
}

TEST(PgnReader, AgreesWithAnotherReaderOnRealFilesAndAfterWritingThem) {
  const auto data = test::outside_data();
  if (!data) {
    GTEST_SKIP() << "there are no sample files in ../shared/data";
  }
  std::istringstream table(test::bytes_of(*data / "pgn/expected.tsv"));
  std::string row;
  std::getline(table, row);
  std::string file;
  std::vector<MoveTree> games;
  while (std::getline(table, row)) {
    std::vector<std::string> cells;
    std::istringstream row_stream(row);
    for (std::string cell; std::getline(row_stream, cell, '\t');) {
      cells.push_back(cell);
    }
    if (std::exchange(file, cells.at(0)) != cells[0]) {
      games = read_games(test::bytes_of(*data / "pgn" / file));
    }
    MoveTree& game = games.at(std::stoul(cells.at(1)) - 1);
    if (game.termination.empty()) {  // The writer would supply it.
      game.termination = game.tag("Result").value_or("*");
    }
    EXPECT_THAT(test::outlines(write_pgn(game)), ElementsAre(test::outline(game))) << row;
    if (cells.at(2) != "ERROR") {  // An illegal move, which only the rules of chess can see.
      EXPECT_EQ(counts_of(game), cells[2] + ' ' + cells[3] + ' ' + cells[4] + ' ' + cells.at(6))
          << row;
    }
  }
  EXPECT_FALSE(games.empty());
}

TEST(PgnReader, KnowsTheStandardsOwnTagsInAnyLetterCase) {
  EXPECT_THAT(read_games("[EVENT \"a\"]\n[fen \"b\"]\n[myTag \"c\"]\n1. e4 *").at(0).tags,
              ElementsAre(Tag{"Event", "a"}, Tag{"FEN", "b"}, Tag{"myTag", "c"}));
}

TEST(PgnReader, EndsAGameAtAWordThatIsLongerThanAnySymbol) {
  const std::string start = "[Event \"a\"]\n1. e4\n";
  EXPECT_FALSE(read_games(start + std::string(255, 'x')).at(0).problem);
  expect_games({{start + std::string(256, 'x') + " *", {"e4 * !3"}}});
}

}  // namespace
}  // namespace elsewhen
