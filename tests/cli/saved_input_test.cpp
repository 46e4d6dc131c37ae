#include <filesystem>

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
    EXPECT_THAT(error({"run", "g", "-o", "m.db"}), AllOf(HasSubstr("game.lua"), HasSubstr(cause)));
  }
}

TEST_F(SavedInput, AFileOfOverAGibibyteIsRefusedUnread) {
  std::filesystem::resize_file(folder.write("huge.pgn", ""), (1U << 30U) + 1);
  EXPECT_THAT(error({"import", "huge.pgn", "-o", "m.db"}), HasSubstr("at most 1 GiB"));
}

}  // namespace
}  // namespace elsewhen::test
