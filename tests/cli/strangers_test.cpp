#include <filesystem>
#include <set>
#include <string>

#include <sys/stat.h>

#include "elsewhen/value_json.h"

#include "command_fixture.h"

/// Games and matches from someone who means harm.

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Stranger : public CommandTest {
protected:
  /// Writes `game/game.lua`, a game of one move, with that much more code.
  void write_game(const std::string& more = "") const {
    folder.write("game/game.lua", R"(local game = require "elsewhen"
game.players { "p" }
game.action("win", "", function(player, world) world:win(player) end)
game.move("win", { actions = { "win" } })
)" + more);
  }

  /// Makes a link in the game's folder.
  void link(const std::string& name, const fs::path& target) const {
    fs::create_directories((folder / "game" / name).parent_path());
    fs::create_symlink(target, folder / "game" / name);
  }

  const Words start{"run", "game", "-o", "m.db", "--force", "--turns", "1"};
};

TEST_F(Stranger, CannotSeatAScriptFromOutsideTheGame) {
  const fs::path outside = folder.write("bots/private.lua", "print('ran outside')");
  const auto run_with = [this](const std::string& bot) {
    write_game("game.setup(function(world) world:get('p').bot = '" + bot + "' end)");
    return call(start).err;
  };
  for (const std::string& bot :
       Words{outside.string(), "bots/private.lua", "game/../bots/private.lua"}) {
    EXPECT_THAT(run_with(bot), AllOf(HasSubstr("there is no bot"), Not(HasSubstr("ran outside"))));
  }
  folder.write("game/bots/private.lua", "print('ran inside')");
  EXPECT_THAT(run_with("bots/private.lua"), HasSubstr("ran inside"));
  EXPECT_THAT(run_with("mcts:time=999"), HasSubstr("at most 10 s"));
  EXPECT_THAT(run_with("mcts:threads=999"), HasSubstr("from 1 to 8"));
  EXPECT_THAT(run_with("search:iterations=999999999"), HasSubstr("from 1 to 1000000\n"));
}

TEST_F(Stranger, CannotLeadOutOfTheFolderByLinksOrPaths) {
  link("game.lua", folder.write("private/game.lua", "error('private words')"));
  for (const char* game : {"game", "game/game.lua"}) {
    EXPECT_THAT(error({"run", game, "-o", "m.db"}), HasSubstr("no file inside the game's folder"));
  }
  fs::remove(folder / "game/game.lua");

  link("module.lua", folder / "private/game.lua");
  link("parts", folder / "private");
  link("rows.csv", folder.write("private/rows.csv", "private words\n1\n"));
  link("art/a.svg", folder.write("private/a.svg", "<svg>private words</svg>"));
  link("bots/b.lua", folder / "private/game.lua");
  link("decks.json", folder / "private/rows.csv");
  ASSERT_EQ(mkfifo((folder / "game/pipe.lua").c_str(), S_IRWXU), 0);
  const std::string rows = (folder / "private/rows.csv").string();
  for (const std::string& code :
       Words{"require 'module'", "require 'parts.game'", "require '../private/game'",
             "require 'pipe'", "game.data('rows.csv')", "game.data('parts/rows.csv')",
             "game.data('../private/rows.csv')", "game.data('" + rows + "')"}) {
    write_game(code);
    EXPECT_THAT(error(start), AllOf(HasSubstr("game.lua:5"), Not(HasSubstr("private words"))));
  }
  write_game();
  text(start);
  EXPECT_THAT(bytes_of(folder / "m.db"),
              AllOf(HasSubstr("world:win"), Not(HasSubstr("private words"))));
}

TEST_F(Stranger, CannotHaveAPlaythroughReadOrRewrittenThroughALink) {
  write_game();
  text(start);
  const std::string words = text({"export", "m.db", "--format", "text"}) + "  private words\n";
  const fs::path outside = folder.write("private/notes.txt", words);
  link("tests/notes.txt", outside);
  EXPECT_THAT(error({"test", "game", "--update"}), HasSubstr("tests/notes.txt: this is no file"));
  fs::remove_all(folder / "game/tests");
  link("tests", folder / "private");
  EXPECT_THAT(error({"test", "game"}), Not(HasSubstr("private words")));
  EXPECT_EQ(bytes_of(outside), words);
}

TEST_F(Stranger, CannotHaveAnEndlessLoopRunAgainAndAgain) {
  write_game(R"(local function spin() print("spinning") while true do end end
game.setup(function(world) world:grid(3, 3) end)
game.look { symbol = spin }
game.action("spin", "", spin)
game.move("a", { choices = { 1, 2, 3 }, actions = { "spin" } })
game.prereq("never", "", function() return false end)
game.move("b", { choices = { 1, 2, 3 }, prereqs = { "never" }, notation = spin }))");
  text({"run", "game", "-o", "m.db", "--turns", "0"});
  const auto told_by = [this](Words words) {
    words.insert(words.end(), {"--max-instructions", "100000"});
    const std::string told = call(words).err;
    EXPECT_EQ(told.find("spinning"), told.rfind("spinning")) << words.front();
    return told;
  };
  EXPECT_THAT(told_by({"show", "m.db"}), AllOf(HasSubstr("game.lua:5: "), HasSubstr("budget")));
  EXPECT_THAT(told_by({"play", "m.db", "c"}), HasSubstr("spinning"));
  EXPECT_THAT(told_by({"run", "m.db", "--players", "mcts:threads=1"}),
              AllOf(HasSubstr("game.lua:5: "), HasSubstr("has all up to main@0")));
}

TEST_F(Stranger, CannotFillTheMemoryByAQuery) {
  play_heap({});
  EXPECT_THAT(call({"sql", "m.db", "SELECT zeroblob(6e8) || zeroblob(3e8), 1"}).err,
              HasSubstr("the query needs more than 1024 MiB"));
  EXPECT_THAT(text({"sql", "m.db", "SELECT printf('%.*c', 2000000, 'x') AS a"}),
              ::testing::EndsWith("\n" + std::string(1'000'000, 'x') + "…\n"));
}

/// Every text holds an escape sequence, a bell, a C1 control and an override of the direction.
constexpr const char* rude_game = R"(local game = require "elsewhen"
local function rude(text) return text .. "\27[2J\7\u{9b}\u{202e}" end
print(rude "loading")
game.option("size", rude "default", rude "option")
game.players { { name = rude "a", team = rude "team" }, rude "b" }
game.figure(rude "figure", rude "counts")
game.setup(function(world)
  world:grid(2, 1, { layer = rude "layer" })
  world:thing("t", { type = rude "type", location = "1,1", [rude "key"] = { [rude "k"] = rude "v" }, n = 0 })
  world:thing(rude "thing", { location = "2,1", label = rude "label" })
end)
game.prereq(rude "small", rude "only small", function(_, _, word) return word ~= "big" end)
game.action(rude "say", rude "says", function(player, world, word)
  local t = world:get("t")
  t.said, t.n = word, t.n + 1
  world:count(player, rude "figure")
  world:emit(rude "event", t)
  if t.n == 3 then world:win(player) else world:end_turn() end
end)
game.action(rude "hear", rude "hears", function(self) self.heard = rude(self.n) end)
game.rule("hear", { when = rude "event", actions = { rude "hear" } })
game.move(rude "say", { choices = { rude "x", rude "y", "big", "ok" }, prereqs = { rude "small" },
  actions = { rude "say" }, notation = function(_, _, word) return word end })
game.look { symbol = function() return rude "" end, columns = { rude "c", rude "d" } }
)";

TEST_F(Stranger, CannotReachTheTerminalThroughAnyCommand) {
  const std::string right_to_left{'\xe2', '\x80', '\xae'};
  const std::string rude = "\x1b[2J\a\u009b" + right_to_left;
  const std::string game = "game" + rude;
  const std::string match = "m" + rude + ".db";
  folder.write(game + "/game.lua", rude_game);
  folder.write(game + "/tests/t" + rude + ".lua",
               R"(require("elsewhen.test").scenario("s\27[2J", function() error("e\27[2J") end))");
  folder.write("r.pgn", "[White \"w" + rude + "\"]\n\n1. e4 {c" + rude + "} *\n\n[Variant \"v" +
                            rude + "\"]\n\n1. e4 *\n");
  std::vector<Words> calls{{"init", "new" + rude},
                           {"run", game, "-o", match, "--turns", "0", "--force"},
                           {"moves", match, "--costs"},
                           {"moves", match, "--why", "big"},
                           {"play", match, "x" + rude},
                           {"note", match, "note" + rude},
                           {"run", match},
                           {"library", "--add", match, "--names", "n\u009b[2J", "--library", "l"},
                           {"library", "n\u009b[2J", "--library", "l"},
                           {"edit", match, "t.n=" + rude},
                           {"fork", match, "--at", "main@1" + rude, "--name", "fork" + rude},
                           {"branch", match, "main", "--colour", rude},
                           {"show", match, "--all"},
                           {"tree", match, "--all"},
                           {"log", match, "--all"},
                           {"diff", match, "main@0", "main"},
                           {"why", match, "t.heard"},
                           {"why", match, "--rule", "hear", "--on", "t", "--at", "main@1"},
                           {"replay", match, "--set", "size=other" + rude},
                           {"verify", match},
                           {"review", match, "--iterations", "5"},
                           {"sql", match, "SELECT * FROM changes"},
                           {"sql", match, "SELECT *, 1 AS '" + rude + "' FROM effects", "--csv"},
                           {"import", "r.pgn", "-o", "r.db", "--force"},
                           {"export", "r.db", "--format", "pgn"},
                           {"check", game, "--matches", "1"},
                           {"test", game},
                           {"perft", game, "1"},
                           {"balance", game, "--matches", "2", "-o", "b" + rude, "--force"},
                           {"merge", "b" + rude, "-o", "all" + rude, "--force"}};
  for (const char* format : {"text", "json", "graphml", "dot"}) {
    calls.push_back({"export", match, "--format", format});
  }
  std::set<std::string> tried;
  for (Words words : calls) {
    for (const bool as_json : {false, true}) {
      words.insert(words.end(), as_json ? 1 : 0, "--json");
      const Ending ending =
          Process(folder.path(), words, Process::Streams::terminal, {"TERM=dumb"}).wait();
      SCOPED_TRACE(::testing::PrintToString(words) + ending.out);
      EXPECT_FALSE(ending.killed);
      for (const std::string& control : Words{"\x1b", "\a", "\u009b", right_to_left}) {
        EXPECT_THAT(ending.out, Not(HasSubstr(control)));
      }
      if (ending.out.find("[2J") != std::string::npos) {
        tried.insert(words.front());
      }
    }
  }
  // Each has had such a text to print.
  for (const Words& words : calls) {
    EXPECT_THAT(tried, ::testing::Contains(words.front()));
  }
}

TEST_F(Stranger, CannotReachTheTerminalAsAHost) {
  folder.write("game/game.lua", rude_game);
  Process host(folder.path(), {"host", "game", "-o", "m.db", "--port", "0", "--json", "--bot-after",
                               "1", "--stand-in", "random", "--library", "l"});
  const std::string invite = to_label(from_json(host.first_line()).at("spectate"));
  const Ending watched = Process("/bin/sh", folder.path(),
                                 {"-c", R"("$0" join "$1" </dev/null)", ELSEWHEN_PROGRAM, invite},
                                 Process::Streams::terminal, {"TERM=dumb"})
                             .wait();
  for (const std::string& text : {watched.out, host.wait().err}) {
    EXPECT_THAT(text, AllOf(HasSubstr("[2J"), Not(HasSubstr("\x1b")), Not(HasSubstr("\a"))));
  }
}

}  // namespace
}  // namespace elsewhen::test
