#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using BadInput = CommandTest;

TEST_F(BadInput, ALuaErrorNamesFileLineCardAndSubjectAndEarlierTurnsAreKept) {
  folder.write("bad.lua", R"(local game = require "elsewhen"
game.setup(function(world) world:thing("bomb", { type = "device", age = 0 }) end)
game.action("grow", "Fails in turn 4.", function(self, world)
  self.age = self.age + 1
  if world.turn == 4 then self.age = self.missing + 1 end
end)
game.rule("ageing", { on = "device", actions = { "grow" } })
)");
  const Ending ending = call({"run", "bad.lua", "-o", "m.db", "--turns", "9", "--json"});
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, AllOf(HasSubstr("bad.lua:5"), HasSubstr("grow"), HasSubstr("bomb"),
                                HasSubstr("main@3")));
  EXPECT_EQ(at(from_json(ending.out), "error/kind"), "card_failed");
  EXPECT_THAT(sqlite("m.db", "SELECT max(turn), max(value) FROM state WHERE key = 'age'"),
              ElementsAre("3|3"));
}

TEST_F(BadInput, AnIllegalMoveNamesItsPrereqAndNoMoveIsMade) {
  play_heap({"-3", "-3"});
  EXPECT_THAT(error({"play", "m.db", "-3", "-2"}, 1), HasSubstr("the prereq 'allowed'"));
  EXPECT_THAT(error({"play", "m.db", "-1", "--as", "second"}, 1), HasSubstr("the move of first"));
  EXPECT_THAT(sqlite("m.db", "SELECT last_turn FROM branches"), ElementsAre("2"));
}

TEST_F(BadInput, AnUnknownNameListsWhatExists) {
  play_heap({"-1", "-1"});
  const std::vector<std::pair<Words, std::string>> cases{
      {{"show", "m.db", "--at", "mian"}, "only main"},
      {{"show", "m.db", "--at", "main@3"}, "0 to 2"},
      {{"show", "m.db", "--as", "third"}, "first and second"},
      {{"show", "m.db", "--everything"}, "--at, --as, --all"},
      {{"shwo", "m.db"}, "show, tree"},
      {{"run", "heap.lua", "-o", "n.db", "--set", "size=1"}, "stones and most"},
      {{"run", "heap.lua", "-o", "n.db", "--players", "clever"}, "random"},
      {{"run", "checkers", "-o", "n.db"}, "connect-four"},
      {{"run", "checkers"}, "connect-four"},
      {{"export", "m.db", "--format", "pgn"}, "json, text and match"},
      {{"edit", "m.db", "pile.stones=1"}, "heap"},
      {{"why", "m.db", "pile.stones"}, "heap"},
      {{"why", "m.db", "--rule", "bell", "--on", "heap"}, "alarm and take"},
      {{"replay", "m.db", "--on-illegal", "ignore"}, "stop, skip"},
  };
  for (const auto& [words, known] : cases) {
    EXPECT_THAT(error(words), HasSubstr(known));
    EXPECT_THAT(to_label(at(json(words, 2), "error/message")), HasSubstr(known));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "n.db"));
}

TEST_F(BadInput, OptionsThatDoNotApplyAreRefusedBeforeAnythingIsWritten) {
  play_heap({"-1"});
  const std::string before = bytes_of(folder / "m.db");
  const std::vector<std::pair<Words, std::string>> cases{
      {{"run", "heap.lua"}, "-o FILE"},
      {{"run", "heap.lua", "-o", "m.db"}, "--force"},
      {{"run", "heap.lua", "-o", "m.db", "--force", "--set", "stones=many"}, "integer"},
      {{"run", "heap.lua", "-o", "heap.lua", "--force"}, "is the input"},
      {{"run", "heap.lua", "-o", "n.db", "--at", "main"}, "--at does not apply"},
      {{"run", "heap.lua", "-o", "n.db", "--turns", "-1"}, "0 or more"},
      {{"run", "heap.lua", "-o", "n.db", "--set", "stones"}, "KEY=VALUE"},
      {{"run", "heap.lua", "-o", "n.db", "--players", "random,random,random"}, "seats 2"},
      {{"run", "walkers", "-o", "n.db", "--players", "random"}, "without players"},
      {{"run", "m.db", "-o", "n.db"}, "leave out -o"},
      {{"run", "m.db", "--seed", "2"}, "--reseed"},
      {{"run", "m.db", "--set", "most=1"}, "replay --set"},
      {{"run", "m.db", "--step", "--turns", "1"}, "with --step"},
      {{"run", "m.db", "--turns"}, "needs a value"},
      {{"run", "m.db", "--turns", "1", "--turns", "2"}, "only once"},
      {{"run", "m.db", "--name", ""}, "empty"},
      {{"export", "m.db", "--format", "json", "-o", "m.db", "--force"}, "is the input"},
      {{"export", "m.db", "--format", "match"}, "-o OUT"},
      {{"import", "m.db", "-o", "n.db"}, "not a PGN file"},
      {{"note", "m.db", "two", "words"}, "too many"},
      {{"diff", "m.db", "main"}, "second MOMENT is missing"},
      {{}, "a command is needed"},
  };
  for (const auto& [words, cause] : cases) {
    EXPECT_THAT(error(words), HasSubstr(cause));
  }
  EXPECT_TRUE(bytes_of(folder / "m.db") == before);
  EXPECT_FALSE(std::filesystem::exists(folder / "n.db"));
}

TEST_F(BadInput, AFileThatIsNoMatchOrIsNewerIsRefusedAndLeftUntouched) {
  play_heap({});
  sqlite("m.db", "PRAGMA user_version = 99");
  sqlite("other.db", "CREATE TABLE shopping (item)");
  folder.write("letter.txt", "Dear reader");
  for (const auto& [file, cause] :
       {std::pair("m.db", "newer"), {"other.db", "not a match"}, {"letter.txt", "not a match"}}) {
    const std::string before = bytes_of(folder / file);
    for (const Words& words : std::vector<Words>{{"run", file},
                                                 {"show", file},
                                                 {"verify", file},
                                                 {"note", file, "hello"},
                                                 {"sql", file, "SELECT 1"}}) {
      EXPECT_THAT(error(words), AllOf(HasSubstr(file), HasSubstr(cause)));
    }
    EXPECT_TRUE(bytes_of(folder / file) == before) << file;
  }
}

TEST_F(BadInput, ABadPgnGameIsNamedWithItsLineAndMoveAndTheOthersAreRead) {
  folder.write("games.pgn",
               "[Event \"one\"]\n\n1. e4 e5 *\n\n"
               "[Event \"two\"]\n\n1. d4 Ke7 *\n\n"
               "[Event \"three\"]\n\n1. c4 c5 2. g3 *\n");
  const Ending ending = call({"import", "games.pgn", "-o", "m.db", "--json"});
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, HasSubstr("games.pgn:7: game 2, move 1... Ke7"));
  EXPECT_EQ(at(from_json(ending.out), "problems/0/line"), 7);
  EXPECT_THAT(sqlite("m.db", "SELECT notation FROM moves WHERE notation IN ('e5', 'g3')"),
              ElementsAre("e5", "g3"));
  EXPECT_EQ(at(json({"import", "games.pgn", "--game", "3", "-o", "third.db"}), "games/0/root"),
            "main");
}

TEST_F(BadInput, ABudgetStopsALongCardUntilItIsRaised) {
  folder.write("slow.lua",
               R"(require("elsewhen").setup(function() for _ = 1, 1000000 do end end))");
  EXPECT_THAT(
      error({"run", "slow.lua", "-o", "m.db", "--turns", "0", "--max-instructions", "100000"}, 1),
      HasSubstr("slow.lua:1"));
  text({"run", "slow.lua", "-o", "m.db", "--turns", "0", "--max-instructions", "10000000"});
}

}  // namespace
}  // namespace elsewhen::test
