#include <filesystem>
#include <map>

#include "elsewhen/bundle.h"
#include "elsewhen/workbench.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

constexpr const char* cards = R"(
game.action("a", "", function() end)
game.action("b", "", function() end)
)";

class GameFolder : public InAFile {
protected:
  void write_code(const std::string& script) {
    folder.write("game/game.lua", "local game = require 'elsewhen' " + script);
  }

  const World& world() { return match->world_at(at("main")); }

  std::map<EntityId, std::vector<Stat>> board() {
    std::map<EntityId, std::vector<Stat>> stats;
    for (const Text& kind : {kinds::place, kinds::portal, kinds::thing}) {
      for (const EntityId& entity : world().all(kind)) {
        stats[entity] = world().stats(entity);
        // Who is awake belongs to the match: in a new one, everybody is.
        std::erase_if(stats[entity],
                      [](const Stat& stat) { return stat.key.view().starts_with(awake_prefix); });
      }
    }
    return stats;
  }

  std::vector<std::string> rule_names() const {
    std::vector<std::string> names;
    const auto rulebook = load_game(game);
    for (const RuleDeclaration& rule : rulebook->rules()) {
      names.push_back(rule.name.str());
    }
    return names;
  }

  std::string complaint(const std::string& name, const std::string& text) {
    const fs::path path = folder.write("game/" + name, text);
    std::string message = message_from([this] { load_game(game); });
    fs::remove(path);
    return message;
  }

  fs::path game = folder / "game";
};

TEST_F(GameFolder, PicturesTravelInTheMatchByteForByteAndNothingElseDoes) {
  const std::string png = "\x89PNG\r\n\x1a\n\0\xff\r\n"s;
  write_code(nim);
  folder.write("game/art/deep/a.PNG", png);
  folder.write("game/art/b.svg", "<svg>\r\n</svg>");
  folder.write("game/art/notes.txt", "");
  folder.write("game/art/._b.svg", "");
  fs::create_symlink(folder.write("outside/c.svg", ""), game / "art" / "c.svg");
  fs::create_directory_symlink(folder / "outside", game / "art" / "linked");
  start(load_game(game));
  fs::remove_all(game);
  reopen();
  const auto files = match->rules_at(at("main"))->source().files;
  EXPECT_THAT(files, ElementsAre(Key("art/b.svg"), Key("art/deep/a.PNG"), Key("game.lua")));
  EXPECT_EQ(files.at("art/deep/a.PNG"), png);
  EXPECT_EQ(files.at("art/b.svg"), "<svg>\n</svg>");
}

TEST_F(GameFolder, AHugePictureIsRefusedByName) {
  write_code(nim);
  fs::resize_file(folder.write("game/art/huge.jpg", ""), 9'000'000);
  EXPECT_THAT(message_from([this] { load_game(game); }),
              HasSubstr("art/huge.jpg: a picture may have at most 8 MiB"));
}

TEST_F(GameFolder, SavedDecksStartTheNextMatchAndHideNoRuleThatTheCodeGains) {
  const std::string first = cards + "game.rule('one', { on = 'ant', actions = { 'a', 'b' } })"s;
  const std::string rest = "game.rule('two', {}) game.rule('three', {})";
  write_code(first + rest);
  start(load_game(game));
  run_console(*match, at("main"), R"(
    local one = world:get "rule:one"
    one.actions, one.on, one.enabled, one.order = { "b" }, nil, false, 3.5
    world:destroy "rule:two")");
  match->edit(at("main"), {{rule_entity("made"), keys::kind, kinds::rule},
                           {rule_entity("made"), keys::when, "created"}});
  save_decks(world(), game);
  const std::string saved = bytes_of(game / "decks.json");

  start(load_game(game));
  reopen();
  EXPECT_EQ(get("main", "rule:one", "actions"), Value::list({"b"}));
  EXPECT_EQ(get("main", "rule:one", "on"), nil);
  EXPECT_EQ(get("main", "rule:one", "enabled"), Value(false));
  EXPECT_EQ(get("main", "rule:made", "when"), Value::list({"created"}));
  EXPECT_THAT(rule_names(), ElementsAre("three", "one", "made"));
  EXPECT_THAT(flaws(), IsEmpty());

  write_code(first + "game.rule('new', {})" + rest);
  const auto in_force = match->rules_at(at("main"));
  save_decks(world(), *in_force, game);
  EXPECT_EQ(bytes_of(game / "decks.json"), saved);
  EXPECT_THAT(rule_names(), ElementsAre("three", "one", "new", "made"));
}

TEST_F(GameFolder, AMistakeInASavedFileIsNamedWithItsLine) {
  write_code(cards);
  EXPECT_THAT(complaint("decks.json", "{\"rules\": {\"r\": {\n\"actions\": [\"gone\"]}}}"),
              HasSubstr("decks.json:2: in rules.r.actions, there is no action card 'gone'"));
  EXPECT_THAT(complaint("decks.json", "{\"rules\": {\"r\": {\n\n\"action\": []}}}"),
              HasSubstr("decks.json:3: there is no field 'action' in rules.r"));
  EXPECT_THAT(complaint("decks.json", "{\n\"rules\": {,}}"), HasSubstr("decks.json:2: bad JSON"));
  EXPECT_THAT(complaint("board.json", "{\"things\": {\n\"ant\": {\"location\": \"moon\"}}}"),
              HasSubstr("board.json:2: in things.ant.location, 'moon' does not exist"));
  EXPECT_THAT(complaint("board.json", "{\"portals\": {\n\"p\": {}}}"),
              HasSubstr("board.json:2: portals.p.origin must be a name"));
  EXPECT_THAT(complaint("board.json", "[1]"), HasSubstr("board.json:1: it must be a table"));
}

TEST_F(GameFolder, DecksThatTheCodeCouldNotLoadAreNotSaved) {
  start(cards + "game.rule('r', { actions = { 'a' } })"s);
  EXPECT_THAT(message_from([this] { save_decks(world(), game); }), HasSubstr("no game.lua"));
  write_code("");
  EXPECT_THAT(message_from([this] { save_decks(world(), game); }), HasSubstr("card 'a'"));
  EXPECT_FALSE(fs::exists(game / "decks.json"));
}

TEST_F(GameFolder, AGameWithoutASetUpStartsWithItsBoardHoweverTheFileWasSaved) {
  write_code("");
  folder.write(
      "game/board.json",
      "\xEF\xBB\xBF{\"places\": {\"camp\": {}},\r\n"
      "\"things\": {\"axe\": {\"location\": \"bag\"}, \"bag\": {\"location\": \"camp\"}}}");
  start(load_game(game));
  EXPECT_EQ(get("main", "axe", "location"), Value(EntityId("bag")));
  EXPECT_EQ(get("main", "bag", "location"), Value(EntityId("camp")));
  EXPECT_EQ(board().size(), 3U);
}

TEST_F(GameFolder, ANewMatchOfAnyExampleStartsWithExactlyTheSavedBoard) {
  for (const std::string& example : example_names()) {
    SCOPED_TRACE(example);
    fs::remove_all(game);
    fs::copy(find_game(example).parent_path(), game, fs::copy_options::recursive);
    start(load_game(game));
    run("main", 2);
    run_console(*match, at("main"), R"(
      while #world:all "place" < 2 do world:place() end
      local places = world:all "place"
      world:destroy(world:all("thing")[1])
      world:destroy(places[#places])
      local isle = world:place('isle "x", y: z', { height = 2.0, ["$odd"] = { a = places[1] } })
      world:portal(isle, places[1], { layer = "sea" })
      world:join(world:thing("flag", { location = isle }), world:character "pirates"))");
    const auto edited = board();
    save_board(world(), game);
    const std::string saved = bytes_of(game / "board.json");

    start(load_game(game), {.seed = 99});
    reopen();
    EXPECT_TRUE(board() == edited);
    EXPECT_THAT(flaws(), IsEmpty());
    save_board(world(), game);
    EXPECT_TRUE(bytes_of(game / "board.json") == saved);
  }
}

}  // namespace
}  // namespace elsewhen::test
