#include <cstdlib>
#include <locale>

#include "elsewhen/game_on_map.h"
#include "elsewhen/read_map.h"
#include "elsewhen/value_text.h"

#include "record_fixture.h"

/// Qt sets the user's locale, and a program that embeds the library may set any.

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

/// Builds one of the system's locales, and makes it that of C and C++ for as long as it lives.
class GlobalLocale {
public:
  GlobalLocale(const std::string& language, const std::string& encoding) {
    const std::string name = language + "." + encoding;
    const std::string command =
        "localedef -i " + language + " -f " + encoding + " '" + (folder_ / name).string() + "'";
    // NOLINTBEGIN(concurrency-mt-unsafe,bugprone-command-processor): there is one thread.
    if (std::system(command.c_str()) != 0) {
      throw std::runtime_error("this needs the package 'locales': " + command);
    }
    setenv("LOCPATH", folder_.path().c_str(), 1);
    std::locale::global(std::locale(name));
    unsetenv("LOCPATH");
    // NOLINTEND(concurrency-mt-unsafe,bugprone-command-processor)
  }
  ~GlobalLocale() { std::locale::global(std::locale::classic()); }
  GlobalLocale(const GlobalLocale&) = delete;
  GlobalLocale& operator=(const GlobalLocale&) = delete;

private:
  ScratchFolder folder_;
};

constexpr const char* game_with_numbers = R"(local game = require "elsewhen"
local sheet, json = game.data("A.CSV"), game.data("b.json")
game.option("rate", 0.5)
game.players { "I", "II" }
game.setup(function(world, options)
  world:place("i5", { sum = sheet[1].limit + json.rate + options.rate + tonumber "1000.125",
                      text = ("%.1f I"):format(1234.5):lower() })
end)
game.action("go", "", function(player, world) player.last = 1 / 3 world:end_turn() end)
game.move("visit", { steps = { { name = "to", choices = function(_, world) return { world:get "i5" } end } },
                     actions = { "go" } })
)";

class UnderALocale : public WithRecords {
protected:
  /// All that comes of reading and writing each kind of file, with the hashes.
  std::string transcript() {
    folder.write("game/A.CSV", "NAME;LIMIT\nx;1,5\n");
    folder.write("game/b.json", R"({"rate": 2.25})");
    const auto game = load_game(folder.write("game/game.lua", game_with_numbers));
    start(game, {.settings = {{"rate", "0.75"}}});
    match->play(at("main"), {"VISIT I5"});
    set("main", "i5", "typed", value_from_text(R"([1234.5, "\n"])"));
    std::string text = written("json");
    for (const auto& [name, content] : std::vector<std::pair<const char*, const char*>>{
             {"a.csv", "ORIGIN;DESTINATION;KM\na;b;1.234,5\n"},
             {"a.dot", R"(DIGRAPH { a [pos="1.5,2000.5"]; a -> b [pos="0,0 1.5,1 2,2 3,3.5"] })"},
             {"a.graphml",
              "<graphml><key id='k' attr.type='DOUBLE'/><graph edgedefault='DIRECTED'>"
              "<node id='a'><data key='k'>1234.5</data></node></graph></graphml>"},
             {"a.tmj", R"({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
                 "tileheight": 8, "layers": [{"type": "tilelayer", "opacity": 0.5, "data": [1]}]})"}}) {
      start(game_on_map(*game, read_map(folder.write(name, content)), {}));
      text += written("dot") + written("graphml");
    }
    import_pgn("[SITE \"\xC9vora\"]\n1000. e4 $1000 *");
    text += written("pgn");
    match.reset();
    match = Match::create(file, true);
    import_record(*match, "(;SZ[9]KM[6.5]CA[iso-8859-9]PB[\xDD];B[aa])", load_game("go"), {});
    return text + written("sgf");
  }

  std::string written(std::string_view format) {
    return export_text(*match, format) + std::to_string(match->world_at(at("main")).hash());
  }
};

TEST_F(UnderALocale, EveryFileIsReadWrittenAndHashedAsInTheCLocale) {
  const std::string plain = transcript();
  EXPECT_THAT(plain, HasSubstr("1004.625"));
  EXPECT_THAT(plain, HasSubstr("1234.5 i"));
  // Turkish has a decimal comma, and `I` is not the capital of `i`. Pashto's decimal mark takes
  // two bytes.
  for (const auto& [language, encoding] : {std::pair{"tr_TR", "ISO-8859-9"}, {"ps_AF", "UTF-8"}}) {
    const GlobalLocale locale(language, encoding);
    ASSERT_NE(std::to_string(0.5), "0.500000") << language << " is not in force";
    EXPECT_EQ(transcript(), plain) << language;
  }
}

}  // namespace
}  // namespace elsewhen::test
