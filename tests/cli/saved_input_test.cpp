#include <filesystem>

#include <fmt/core.h>

#include "command_fixture.h"

/// Files and names as people really save and type them, through the command.

namespace elsewhen::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using SavedInput = CommandTest;

constexpr const char* prelude = "local game = require 'elsewhen'\n";

TEST_F(SavedInput, AGameInCapitalsIsStillAGameWithItsFolder) {
  folder.write("Jeu d'été/GAME.LUA", prelude);
  folder.write("Jeu d'été/board.json", R"({"places": {"camp": {}}})");
  folder.write("Jeu d'été/tests/ONE.LUA", "error 'it was run'");
  for (const char* game : {"Jeu d'été", "Jeu d'été/GAME.LUA"}) {
    EXPECT_THAT(error({"run", game}), HasSubstr("is a game, and its match needs a file"));
    text({"run", game, "-o", "m.db", "--force", "--turns", "0"});
    EXPECT_THAT(sqlite("m.db", "SELECT entity FROM state WHERE value = 'place'"),
                ElementsAre("camp"));
  }
  const Ending tested = call({"test", "Jeu d'été"});
  EXPECT_THAT(tested.out + tested.err, HasSubstr("it was run"));
}

TEST_F(SavedInput, WhatKeepsAScriptFromLoadingIsNamed) {
  folder.write("g/lib/cards.lua", "");
  folder.write("g/donne\u0301es.csv", "a\n1\n");
  for (const auto& [code, cause] : std::vector<std::pair<std::string, std::string>>{
           {prelude + "require 'Lib.Cards'"s, "has 'lib/cards.lua', which differs in letter case"},
           {prelude + "game.data 'donn\u00E9es.csv'"s, "which stores its accents otherwise"},
           {"local\u00A0x = 1", "a no-break space"},
           {"x = \u201Ctext\u201D", "a curly quote"},
           {"{\\rtf1\\ansi x = 1}", "rich text (RTF)"},
           {"\xFF\xFE\0\0x\0\0\0"s, "UTF-32"},
           {"", "the file is empty"}}) {
    folder.write("g/game.lua", code);
    EXPECT_THAT(error({"run", "g", "-o", "m.db", "--turns", "0"}),
                AllOf(HasSubstr("game.lua"), HasSubstr(cause)));
  }
}

TEST_F(SavedInput, AFileOfOverAGibibyteIsRefusedUnread) {
  std::filesystem::resize_file(folder.write("huge.pgn", ""), (1U << 30U) + 1);
  EXPECT_THAT(error({"import", "huge.pgn", "-o", "m.db"}), HasSubstr("at most 1 GiB"));
}

TEST_F(SavedInput, ARecordOrAMapThatIsStillPackedIsNamedAsSuch) {
  folder.write("games.pgn.zst", "\x28\xB5\x2F\xFD packed");
  folder.write("roads.xlsx", "PK\x03\x04 packed");
  EXPECT_THAT(error({"import", "games.pgn.zst", "-o", "m.db"}), HasSubstr("packed with zstd"));
  EXPECT_THAT(error({"run", "--board", "roads.xlsx", "-o", "m.db"}), HasSubstr("a workbook"));
}

TEST_F(SavedInput, PgnInAnotherEncodingIsQuestionedAndCanBeNamed) {
  folder.write("a.pgn", "[White \"\xD2\xE0\xEB\xFC\"]\n\n1. e4 *");
  EXPECT_THAT(call({"import", "a.pgn", "-o", "m.db"}).err, HasSubstr("another encoding"));
  EXPECT_EQ(call({"import", "a.pgn", "-o", "n.db", "--encoding", "Windows-1251"}).err, "");
  EXPECT_THAT(sqlite("n.db", "SELECT text FROM notes WHERE key = 'White'"), ElementsAre("Таль"));
  folder.write("b.pgn",
               "[White \"Gr\xF6\xDF"
               "e\"]\n[Black \"Таль\"]\n\n1. e4 *");
  EXPECT_EQ(call({"import", "b.pgn", "-o", "o.db"}).err, "");
}

/// An option, a player, a place, a stat, a move and a rule are all called NAME.
constexpr const char* game_of_one_name = R"(
game.option(NAME, 1, "")
game.players { NAME, "other" }
game.setup(function(world, options)
  world:place("at " .. NAME, { [NAME] = options[NAME] })
  world:thing("cart", { location = world:place "yard" })
end)
game.action("count", "", function(player, world) player[NAME] = 1 world:end_turn() end)
game.move("count", { choices = { 1 }, notation = function() return NAME end, actions = { "count" } })
game.action("rest", "", function() end)
game.rule(NAME, { on = "thing", actions = { "rest" } })
)";

TEST_F(SavedInput, AnyNameCanBeReachedFromTheCommandLineAndInSql) {
  for (const std::string name : {"St. Anton's \"x\"", "me@1.x", "a=b,c", "--at", "007",
                                 "東京 שלום 👩‍🔬 e\u0301"}) {
    SCOPED_TRACE(name);
    const std::string file = "./" + name + ".db";
    folder.write("g.lua", prelude + ("local NAME = [[" + name + "]]") + game_of_one_name);
    const std::string option = name.find('=') == std::string::npos ? name : '"' + name + '"';
    text({"run", "g.lua", "-o", file, "--turns", "0", "--set", option + "=4"});
    text({"fork", file, "--name", name});
    EXPECT_EQ(text({"moves", file, "--at", name, "--as", name}), name + "\n");
    text({"play", file, "--at", name, "--as", name, "--", name});
    const std::string stat = fmt::format("at {0}.{0}", name);
    text({"edit", file, "--at", name, stat + "=9", "cart.location=at " + name});
    EXPECT_EQ(at(json({"why", file, stat, "--at", name, "--as", name}), "value"), Value(9));
    EXPECT_EQ(at(json({"why", file, stat, "--at", name + "@0"}), "value"), Value(4));
    text({"why", file, "--rule", name, "--on", "cart", "--at", name + "@1.1"});
    EXPECT_THAT(text({"diff", file, "--", name, "main"}), HasSubstr(stat));
    text({"branch", file, "--colour", "red", "--", name});
    EXPECT_THAT(sqlite(file, "SELECT branch, entity, key FROM history WHERE new = 9"),
                ElementsAre(fmt::format("{0}|at {0}|{0}", name)));
    EXPECT_THAT(sqlite(file, "SELECT player, notation FROM moves WHERE kind = 'decision'"),
                ElementsAre(fmt::format("{0}|{0}", name)));
  }
}

TEST_F(SavedInput, QuotesSayWhereAnEntityEndsAndAKeyBegins) {
  play_heap({});
  text({"edit", "m.db", "a.kind=thing", "a.b.kind=thing", "a.b.c=1", R"("a".b.c=2)",
        R"(a."x=y"=3)"});
  EXPECT_THAT(sqlite("m.db",
                     "SELECT entity, key, new FROM changes WHERE entity LIKE 'a%' AND key <> "
                     "'kind' ORDER BY new"),
              ElementsAre("a.b|c|1", "a|b.c|2", "a|x=y|3"));
  EXPECT_EQ(at(json({"why", "m.db", "a.b.c"}), "value"), Value(1));
  EXPECT_EQ(at(json({"why", "m.db", R"(a."b.c")"}), "value"), Value(2));
}

TEST_F(SavedInput, AValueMayHoldAnyNumberOfDotsAndEqualsSigns) {
  play_heap({});
  std::string value;
  while (value.size() < 100'000) {
    value += "a.b=";
  }
  text({"edit", "m.db", "heap.note=" + value});
  EXPECT_TRUE(at(json({"why", "m.db", "heap.note"}), "value") == Value(value));
}

TEST_F(SavedInput, WhatIsTypedAmissIsExplained) {
  play_heap({});
  text({"edit", "m.db", "Zu\u0308rich.kind=place"});
  EXPECT_THAT(error({"edit", "m.db", "Z\u00FCrich.size=1"}),
              HasSubstr("stores its accents otherwise"));
  EXPECT_THAT(error({"edit", "m.db", "heap.stones=2,5"}), HasSubstr("with a point and no commas"));
  EXPECT_THAT(error({"branch", "m.db", "-x"}), HasSubstr("If that is a BRANCH, put -- before it"));
  EXPECT_THAT(error({"fork", "m.db", "--name", std::string(4097, 'b')}),
              HasSubstr("at most 4096 bytes"));
  EXPECT_THAT(text({"init", "--", "-my game"}), HasSubstr("elsewhen run './-my game' -o"));
}

}  // namespace
}  // namespace elsewhen::test
