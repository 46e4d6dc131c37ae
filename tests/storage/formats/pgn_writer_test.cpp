#include <random>
#include <sstream>

#include <gmock/gmock.h>

#include "elsewhen/pgn.h"

#include "pgn_outline.h"
#include "support/errors.h"

namespace elsewhen {
namespace {

using test::read_games;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

std::string movetext_of(const MoveTree& game, PgnNumbering numbering = {}) {
  const std::string pgn = write_pgn(game, numbering);
  return pgn.substr(pgn.find("\n\n") + 2);
}

std::string jumble(std::mt19937& random, const std::vector<std::string>& pieces, unsigned most) {
  std::string text;
  for (auto left = random() % most; left > 0; --left) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

void expect_lines_under_80_columns(const std::string& pgn) {
  std::istringstream lines(pgn);
  for (std::string line; std::getline(lines, line);) {
    ASSERT_LT(line.size(), 80U) << line;
  }
}

TEST(PgnWriter, PutsTheRosterFirstAndFillsItsGaps) {
  const MoveTree game{.tags = {{"ECO", "A00"}, {"White", R"(The "Fox" \ Co)"}, {"My note", "a\nb"}},
                      .termination = "0-1"};
  EXPECT_EQ(write_pgn(game), R"([Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "The \"Fox\" \\ Co"]
[Black "?"]
[Result "0-1"]
[ECO "A00"]
[My_note "a b"]

0-1

)");
}

TEST(PgnWriter, EndsAGameThatHasNoTerminationWithItsResultTagOrAStar) {
  EXPECT_THAT(write_pgn({.tags = {{"Result", "1-0"}}}), EndsWith("\n1-0\n\n"));
  EXPECT_THAT(write_pgn({.tags = {{"Result", "unknown"}}}), EndsWith("\n*\n\n"));
}

TEST(PgnWriter, NumbersBlackOnlyAfterAnInterruption) {
  const MoveTree game = read_games("{r} e4 e5 Nf3! Nc6 Bb5 {c} a6 ({v} d6 d4 (c3) f5) O-O *")[0];
  EXPECT_EQ(movetext_of(game),
            "{r} 1. e4 e5 2. Nf3 $1 2... Nc6 3. Bb5 {c} 3... a6 ({v} 3... d6 4. d4 (4. c3)\n"
            "4... f5) 4. O-O *\n\n");
}

TEST(PgnWriter, NumbersFromTheGivenMoveAndSide) {
  EXPECT_EQ(movetext_of(read_games("Qe3 Kh1 --")[0], {.first_number = 31, .black_first = true}),
            "31... Qe3 32. Kh1 -- *\n\n");
}

TEST(PgnWriter, KeepsAClosingBraceFromEndingAComment) {
  MoveTree game;
  game.add(MoveTree::root, {.notation = "e4", .comments = {"a {b} & &#125;"}});
  EXPECT_EQ(movetext_of(game), "1. e4 {a {b&#125; & &#38;#125;} *\n\n");
}

TEST(PgnWriter, RefusesWhatWouldNotReadBack) {
  for (const char* notation : {"", "two words", "4", "1-0", "e4!", "(", "%"}) {
    MoveTree game;
    game.add(MoveTree::root, {.notation = notation});
    EXPECT_THAT(test::message_from([&] { write_pgn(game); }), HasSubstr("cannot be written"));
  }
  EXPECT_THAT(test::message_from([] { write_pgn({.termination = "B+R"}); }), HasSubstr("B+R"));
}

TEST(PgnWriter, WritesAndReadsVariationsOfAnyDepth) {
  constexpr std::size_t depth = 30'000;
  MoveTree game;
  for (std::size_t level = 0, at = MoveTree::root; level < depth; ++level) {
    game.add(at, {.notation = "a3"});
    at = game.add(at, {.notation = "h3"});
  }
  const std::string pgn = write_pgn(game);
  expect_lines_under_80_columns(pgn);
  const MoveTree back = read_games(pgn).at(0);
  ASSERT_EQ(back.nodes.size(), 2 * depth + 1);
  for (std::size_t index = 0; index < back.nodes.size(); ++index) {
    ASSERT_EQ(back.nodes[index].children, game.nodes[index].children);
  }
}

TEST(PgnWriter, AnyTextSurvivesAsATagOrComment) {
  const std::vector<std::string> pieces{"{", "}",   "\"",     "\\", "]",       "[Event \"", " x",
                                        "é", "\n%", "&#125;", "&",  "\n[A \"", "1-0\n1.",   ";"};
  std::mt19937 random(3);
  for (int round = 0; round < 1000; ++round) {
    const std::string comment = 'a' + jumble(random, pieces, 8);
    std::string value = jumble(random, pieces, 8);
    std::erase(value, '\n');
    MoveTree game{.tags = {{"Event", value}}};
    game.add(MoveTree::root, {.notation = "e4", .comments = {comment, comment}});
    const std::vector<MoveTree> back = read_games(write_pgn(game));
    ASSERT_EQ(back.size(), 1U) << write_pgn(game);
    ASSERT_EQ(back[0].tag("Event"), value);
    ASSERT_THAT(back[0].nodes.at(1).comments, ElementsAre(comment, comment));
  }
}

TEST(PgnWriter, WhateverWasReadReadsBackTheSame) {
  const std::vector<std::string> pieces{"e4 ",     "Nf3 ", "0-0 ", "-- ",   "2. ",  "1... ",
                                        "(",       "(",    ") ",   ") ",    "$3 ",  "! ",
                                        "{a\nb} ", "{c} ", "\n",   "; }\n", "1-0 ", "Qxe8+ "};
  std::mt19937 random(4);
  for (int round = 0; round < 2000; ++round) {
    const std::string source = "[Event \"A\"]\n" + jumble(random, pieces, 40);
    for (MoveTree& game : read_games(source)) {
      game.problem.reset();
      game.termination = "*";
      const std::string pgn = write_pgn(game);
      ASSERT_THAT(test::outlines(pgn), ElementsAre(test::outline(game))) << source;
      expect_lines_under_80_columns(pgn);
    }
  }
}

TEST(PgnWriter, PutsFurtherTagsInAsciiOrderAndEachNameOnce) {
  const MoveTree game{
      .tags = {{"b", "1"}, {"SetUp", "2"}, {"FEN", "3"}, {"ECO", "4"}, {"FEN", "5"}, {"Ea", "6"}}};
  EXPECT_THAT(write_pgn(game), EndsWith("[Result \"*\"]\n[ECO \"4\"]\n[Ea \"6\"]\n[FEN \"3\"]\n"
                                        "[SetUp \"2\"]\n[b \"1\"]\n\n*\n\n"));
}

TEST(PgnWriter, GivesOneOfTheFourResultsInBothPlaces) {
  EXPECT_THAT(write_pgn({.tags = {{"Result", "½-½"}}}),
              EndsWith("[Result \"1/2-1/2\"]\n\n1/2-1/2\n\n"));
  EXPECT_THAT(write_pgn({.tags = {{"Result", "?"}}, .termination = "0-1"}),
              EndsWith("[Result \"0-1\"]\n\n0-1\n\n"));
  EXPECT_THAT(write_pgn({.tags = {{"Result", "1-0"}}, .termination = "*"}),
              EndsWith("[Result \"1-0\"]\n\n1-0\n\n"));
}

TEST(PgnWriter, WritesNoTabs) {
  MoveTree game;
  game.add(MoveTree::root, {.notation = "e4", .comments = {"a\tb\vc"}});
  EXPECT_EQ(movetext_of(game), "1. e4 {a b c} *\n\n");
}

}  // namespace
}  // namespace elsewhen
