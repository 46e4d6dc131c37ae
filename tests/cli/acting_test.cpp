#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Acting = CommandTest;

TEST_F(Acting, RunPlaysToTheResultOrForSoManyTurns) {
  // With one stone a move, the first player takes the last of five.
  EXPECT_THAT(text({"run", "heap.lua", "--set", "stones=5", "--set", "most=1", "-o", "m.db"}),
              AllOf(HasSubstr("main@5 (5 turns"), HasSubstr("Result: first wins.")));
  EXPECT_THAT(text({"run", "m.db"}), HasSubstr("Nothing to play at main@5"));

  const Value again =
      json({"run", "m.db", "--at", "main@1", "--turns", "2", "--players", "random,random"});
  EXPECT_EQ(at(again, "end/name"), "main-2@3");
  EXPECT_EQ(at(again, "forked"), true);
  EXPECT_EQ(at(again, "to_move"), "second");
}

TEST_F(Acting, AHundredTurnsInPiecesHaveTheHashesOfAWholeRun) {
  text({"run", "walkers", "-o", "whole.db", "--turns", "100", "--seed", "7"});
  text({"run", "walkers", "-o", "pieces.db", "--turns", "0", "--seed", "7"});
  for (const char* turns : {"1", "32", "40"}) {
    text({"run", "pieces.db", "--turns", turns});
  }
  EXPECT_THAT(text({"run", "pieces.db", "--step"}), HasSubstr("(2 changes). Turn 74 is not over."));
  EXPECT_THAT(text({"run", "pieces.db", "--turns", "27"}), HasSubstr("main@100 (27 turns"));

  const std::string hashes = "SELECT turn, hash FROM turns WHERE branch = 'main' ORDER BY turn";
  EXPECT_EQ(sqlite("whole.db", hashes).size(), 101U);
  EXPECT_EQ(sqlite("pieces.db", hashes), sqlite("whole.db", hashes));
}

TEST_F(Acting, MovesListsOnlyTheLegalMovesOfThePlayerToMove) {
  play_heap({"-3", "-3", "-2"});
  EXPECT_EQ(text({"moves", "m.db"}), "-1\n-2\n");
  EXPECT_EQ(text({"moves", "m.db", "--as", "first"}), "");
  const Value offer = json({"moves", "m.db", "--at", "main@2", "--as", "first"});
  EXPECT_EQ(at(offer, "moves"), Value::list({"-1", "-2", "-3"}));
  EXPECT_EQ(at(offer, "to_move"), "first");

  EXPECT_EQ(text({"moves", "m.db", "--why", "-2"}), "'-2' is legal\n");
  EXPECT_EQ(at(json({"moves", "m.db", "--why", "-3"}, 1), "prereq"), "allowed");
  EXPECT_THAT(text({"moves", "m.db", "--why", "-2", "--as", "first"}, 1),
              HasSubstr("the move of second"));
}

TEST_F(Acting, PlayInThePastForksOrFollowsAndSaysWhich) {
  play_heap({"-1", "-1", "-1"});
  EXPECT_THAT(text({"play", "m.db", "-2", "--at", "main@1"}),
              HasSubstr("Forked at main@1 to the new branch main-2."));
  EXPECT_THAT(text({"play", "m.db", "-2", "--at", "main@1"}),
              HasSubstr("Followed the branch main-2"));
  EXPECT_EQ(at(json({"play", "m.db", "-1", "--at", "main@1"}), "followed"), true);
  EXPECT_THAT(text({"play", "m.db", "-1", "--at", "main@2.1", "--name", "named"}),
              HasSubstr("main@2.1 is inside a step, so this starts before that step, at main@1."));
  EXPECT_THAT(sqlite("m.db", "SELECT branch, last_turn FROM branches"),
              ElementsAre("main|3", "main-2|2", "named|2"));
}

TEST_F(Acting, MovesThatLookLikeOptionsOrListsCanBePlayed) {
  folder.write("odd.lua", R"(local game = require "elsewhen"
game.players { "solo" }
game.action("say", "Ends the turn.", function(_, world) world:end_turn() end)
game.move("say", { choices = { "--", "-x", "--json", "[a,b]", "a" }, actions = { "say" },
  notation = function(_, _, word) return word end })
)");
  text({"run", "odd.lua", "-o", "m.db", "--turns", "0"});
  text({"play", "m.db", "[a,b]"});
  text({"play", "m.db", "--"});
  EXPECT_THAT(text({"play", "m.db", "--", "-x", "--", "--json"}), HasSubstr("Played 3 moves"));
  EXPECT_THAT(error({"play", "m.db", "a", "--", "a"}), HasSubstr("Put a -- before the first MOVE"));
  EXPECT_THAT(sqlite("m.db", "SELECT notation FROM moves WHERE kind = 'decision' ORDER BY turn"),
              ElementsAre("[a,b]", "--", "-x", "--", "--json"));
}

TEST_F(Acting, EditSplitsNamesByTheEntitiesThatExist) {
  play_heap({"-1"});
  const std::string odd = "Mr. a=b@1,2";
  text({"edit", "m.db", odd + ".kind=thing", odd + ".location=heap", odd + ".motto=x.y=1",
        "heap.size.max=2.5", "heap.owner=@first", "heap.word=first"});
  EXPECT_THAT(text({"edit", "m.db", "heap.owner=second", R"(rule:alarm.prereqs=[])"}),
              HasSubstr("first → second"));

  const Value entities = at(json({"show", "m.db"}), "entities");
  EXPECT_EQ(entities.at(odd),
            from_json(R"({"kind": "thing", "location": {"$entity": "heap"}, "motto": "x.y=1"})"));
  EXPECT_EQ(entities.at("heap"), from_json(R"({"kind": "place", "stones": 9, "size.max": 2.5,
                                               "owner": {"$entity": "second"}, "word": "first"})"));

  EXPECT_EQ(at(json({"edit", "m.db", odd + ".kind=nil"}), "edited").as_list().size(), 3U);
  const Value why = json({"why", "m.db", odd + ".motto"});
  EXPECT_EQ(at(why, "entity"), odd);
  EXPECT_EQ(at(why, "cause/change/old"), "x.y=1");
  EXPECT_THAT(error({"edit", "m.db", "heap.owner=thrid"}), HasSubstr("no entity 'thrid'"));
  EXPECT_THAT(error({"edit", "m.db", "heap.stones"}), HasSubstr("ENTITY.KEY=VALUE"));
}

TEST_F(Acting, AnEditInThePastForksAndLeavesTheOldBranchAlone) {
  play_heap({"-1", "-1"});
  EXPECT_THAT(text({"edit", "m.db", "heap.stones=4", "--at", "main@1"}),
              HasSubstr("new branch main-2"));
  EXPECT_THAT(
      sqlite("m.db",
             "SELECT branch, value FROM state WHERE turn = 1 AND key = 'stones' ORDER BY 1"),
      ElementsAre("main|9", "main-2|4"));
}

TEST_F(Acting, AForkKeepsTheDiceUnlessItIsReseeded) {
  text({"run", "walkers", "-o", "m.db", "--turns", "4", "--set", "walkers=20"});
  EXPECT_EQ(text({"fork", "m.db", "--at", "main@2", "--name", "same"}),
            "Forked at main@2 to the new branch same.\n");
  EXPECT_EQ(at(json({"fork", "m.db", "--at", "main@2", "--name", "other", "--reseed", "-5"}),
               "end/branch"),
            "other");
  text({"run", "m.db", "--at", "same", "--turns", "2"});
  text({"run", "m.db", "--at", "other", "--turns", "2"});
  EXPECT_THAT(text({"diff", "m.db", "main", "same"}), HasSubstr("have the same stats"));
  EXPECT_THAT(text({"diff", "m.db", "main", "other"}), HasSubstr(".location"));
}

TEST_F(Acting, ABranchCanBeRenamedColouredAndHidden) {
  play_heap({"-1", "-1"});
  text({"play", "m.db", "-3", "--at", "main@1"});
  EXPECT_EQ(at(json({"branch", "m.db", "main-2", "--rename", "bold", "--colour", "#f80", "--hide"}),
               "branch/hidden"),
            true);
  EXPECT_THAT(text({"branch", "m.db", "bold"}),
              AllOf(HasSubstr("main@1"), HasSubstr("second plays -3"), HasSubstr("#f80")));
  EXPECT_THAT(text({"tree", "m.db"}), AllOf(Not(HasSubstr("bold")), HasSubstr("1 hidden branch")));
  EXPECT_THAT(text({"tree", "m.db", "--all"}), HasSubstr("└─ bold"));
  text({"branch", "m.db", "bold", "--show", "--colour", "none"});
  EXPECT_THAT(sqlite("m.db", "SELECT colour, hidden FROM branches WHERE branch = 'bold'"),
              ElementsAre("|0"));
  EXPECT_THAT(error({"branch", "m.db", "bold", "--rename", "main"}), HasSubstr("already a branch"));
  EXPECT_THAT(error({"branch", "m.db", "bold", "--colour", "#12"}), HasSubstr("not a colour"));
}

TEST_F(Acting, NotesAreAddedListedRewrittenAndRemoved) {
  play_heap({"-1", "-1"});
  EXPECT_EQ(text({"note", "m.db", "--at", "main@1", "--", "-+ lost"}),
            "Added comment 1 at main@1.\n");
  EXPECT_EQ(at(json({"note", "m.db", "two\nlines", "--bookmark"}), "note/id"), 2);
  EXPECT_EQ(text({"note", "m.db"}),
            "1  main@1  comment   -+ lost\n"
            "2  main@2  bookmark  two\n"
            "                     lines\n");
  text({"note", "m.db", "--rewrite", "1", "won"});
  EXPECT_THAT(text({"show", "m.db", "--at", "main@1"}),
              AllOf(HasSubstr("comment  won"), Not(HasSubstr("lines"))));
  text({"note", "m.db", "--remove", "1"});
  EXPECT_EQ(at(json({"note", "m.db", "--at", "main@1"}), "notes"), Value::list({}));
  EXPECT_THAT(error({"note", "m.db", "--remove", "1"}), HasSubstr("There is only 2"));
}

TEST_F(Acting, ReplayReportsTheFirstDifferenceAndEachIllegalMove) {
  play_heap({"-1", "-3", "-3"});
  EXPECT_THAT(text({"replay", "m.db"}), HasSubstr("No difference"));
  EXPECT_THAT(
      text({"replay", "m.db", "--set", "stones=12", "--name", "big"}, 1),
      AllOf(HasSubstr("first difference is at main@0"), HasSubstr("heap.stones  10      12")));
  EXPECT_THAT(text({"replay", "m.db", "--at", "main@1", "--set", "most=2"}, 1),
              HasSubstr("main@2: '-3' by second is now illegal: the prereq 'allowed'"));

  const Value report = json({"replay", "m.db", "--at", "main@1", "--rules", "heap.lua", "--set",
                             "most=1", "--on-illegal", "random"},
                            1);
  EXPECT_EQ(at(report, "illegal/0/substitute"), "-1");
  EXPECT_EQ(at(report, "illegal/1/player"), "first");
  EXPECT_EQ(at(report, "divergence/left/turn"), 2);
  EXPECT_EQ(at(report, "end/turn"), 3);
}

TEST_F(Acting, AnOptionKeepsItsSpacesCommasBracketsAndEqualsSigns) {
  folder.write("word.lua", R"(require("elsewhen").option("word", ""))");
  text({"run", "--set", "word=[a, b=c]", "word.lua", "-o", "m.db", "--turns", "0"});
  EXPECT_EQ(at(json({"show", "m.db"}), "entities/world/_options/word"), "[a, b=c]");
}

}  // namespace
}  // namespace elsewhen::test
