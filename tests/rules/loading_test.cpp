#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(LuaGame, AWrongDeclarationNamesItsLine) {
  const auto loading = [](const std::string& script) {
    return message_from([&] { test::lua_game("\n" + script); });
  };
  EXPECT_THAT(loading("game.rule('r', { actions = { 'typo' } })"),
              AllOf(HasSubstr("game.lua:2"), HasSubstr("no action card 'typo'")));
  EXPECT_THAT(loading("game.rule('r', { action = {} })"),
              AllOf(HasSubstr("game.lua:2"), HasSubstr("actions")));
  EXPECT_THAT(loading("game.action('a', function() end)"), HasSubstr("description must be text"));
  EXPECT_THAT(loading("game.rule('r', {}) game.move('r', {})"),
              HasSubstr("already a rule or move"));
  EXPECT_THAT(loading("local x = math.random(6)"), HasSubstr("no dice"));
  EXPECT_THAT(loading("if then"), HasSubstr("game.lua:2"));
}

TEST(LuaGame, ADeclarationThatIsMadeThroughPcallStillNamesItsLine) {
  const std::string script = "\npcall(game.rule, 'r', { actions = { 'typo' } })";
  EXPECT_EQ(test::error_from([&] { test::lua_game(script); }).where(), "game.lua:2");
}

TEST(LuaGame, OptionsTakeTheTypeOfTheirDefault) {
  const auto game = test::lua_game(R"(
    game.option("count", 3); game.option("rate", 0.5); game.option("label", "x"); game.option("on", true)
    game.players(function(options) local seats = {}
      for i = 1, options.count do seats[i] = "p" .. i end
      return seats
    end))");
  const Table table(game, 1, {{"count", "2"}, {"rate", "1"}, {"label", "007"}, {"on", "false"}});
  EXPECT_EQ(to_string(table.global("_options")),
            R"({count: 2, label: "007", on: false, rate: 1.0})");
  EXPECT_EQ(to_string(table.global("_players")), "[p1, p2]");
  EXPECT_THAT(message_from([&] {
                game->choose_options({{"count", "many"}});
              }),
              HasSubstr("type integer"));
  EXPECT_THAT(message_from([&] {
                game->choose_options({{"cuont", "1"}});
              }),
              HasSubstr("There are count, rate, label and on"));
}

TEST(GameFiles, AreKeptWithTheModulesTheyRequiredAndLoadWithoutTheFolder) {
  RuleSource source;
  {
    const test::ScratchFolder folder;
    folder.write("my game/game.lua", "require 'cards.attack'; require 'elsewhen.checks'");
    folder.write("my game/cards/attack.lua",
                 "\nrequire('elsewhen').action('hit', '', function() end)");
    folder.write("my game/unused.lua", "error()");
    source = load_game(folder / "my game")->source();
  }
  EXPECT_EQ(source.name, "my game");
  EXPECT_THAT(source.files,
              ElementsAre(testing::Key("cards/attack.lua"), testing::Key("elsewhen/checks.lua"),
                          testing::Key("game.lua")));
  EXPECT_EQ(load_stored_game(source)->find_card(CardKind::action, "hit")->source,
            Text("cards/attack.lua:2"));
}

TEST(GameFiles, SavedOnWindowsAreTheSameVersion) {
  const test::ScratchFolder folder;
  const auto clean = folder.write("a/game.lua", "local name = 'caf\xC3\xA9'\nreturn name\n");
  const auto marked =
      folder.write("b/game.lua", "\xEF\xBB\xBFlocal name = 'caf\xC3\xA9'\r\nreturn name\r\n");
  const auto latin = folder.write("c/game.lua", "local name = 'caf\xE9'\r\nreturn name\r\n");
  EXPECT_EQ(load_game(marked)->version(), load_game(clean)->version());
  EXPECT_EQ(load_game(latin)->version(), load_game(clean)->version());
}

TEST(GameFiles, CannotRequireAnythingOutsideTheirFolder) {
  const test::ScratchFolder folder;
  const auto outside = folder.write("outside.lua", "return 1");
  folder.write("game/game.lua", "");
  std::filesystem::create_symlink(outside, folder / "game/link.lua");
  for (const std::string& module :
       {std::string("../outside"), std::string("link"), (folder / "outside").string()}) {
    const auto game = folder.write("game/game.lua", "require '" + module + "'");
    EXPECT_THAT(message_from([&] { load_game(game); }), HasSubstr("game.lua:1")) << module;
  }
}

TEST(GameFiles, AnUnknownGameListsTheExamples) {
  EXPECT_THAT(message_from([] { load_game("walker"); }),
              AllOf(HasSubstr("tic-tac-toe"), HasSubstr("walkers")));
}

}  // namespace
}  // namespace elsewhen
