#include <list>

#include <gmock/gmock.h>

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class LibraryCommand : public CommandTest {
protected:
  static Words here(Words words) {
    words.insert(words.end(), {"--library", "library.db"});
    return words;
  }

  /// The first seat wins.
  Ending play(const std::string& file, const std::string& names) const {
    text(here({"run", "tic-tac-toe", "-o", file, "--names", names}));
    return call(here({"play", file, "a1", "b1", "a2", "b2", "a3"}));
  }
};

TEST_F(LibraryCommand, a_local_match_with_names_goes_to_the_library_as_it_ends) {
  EXPECT_THAT(text(here({"library"})), HasSubstr("no such matches yet"));
  EXPECT_THAT(play("m.db", "ada,<b>bob").err,
              HasSubstr("Ratings: ada 1032 (+32), <b>bob 968 (-32)"));

  EXPECT_THAT(text(here({"library"})),
              AllOf(testing::ContainsRegex("1 +ada +1032 +1 +1 +0 +0"), HasSubstr("ada wins")));
  const Value profile = json(here({"library", "<b>bob"}));
  EXPECT_EQ(at(profile, "profiles/0/place"), Value(2));
  EXPECT_EQ(at(profile, "matches/0/file"), Value((folder / "m.db").string()));
  EXPECT_THAT(text({"sql", "library.db", "SELECT name FROM leaderboard", "--csv"}),
              HasSubstr("ada"));
  EXPECT_THAT(error(here({"library", "eve"})), AllOf(HasSubstr("eve"), HasSubstr("ada")));
}

TEST_F(LibraryCommand, run_moves_for_the_adaptive_bot_at_the_persons_rating_and_never_for_them) {
  play("first.db", "ada,bob");
  text(here({"run", "tic-tac-toe", "-o", "m.db", "--names", "adaptive,ada"}));
  EXPECT_THAT(sqlite("m.db", "SELECT text FROM notes WHERE key = 'Seat1Bot'"),
              ElementsAre("rating:1032"));
  EXPECT_THAT(text(here({"run", "m.db"})), HasSubstr("To move: o"));
  EXPECT_THAT(sqlite("m.db", "SELECT player FROM moves WHERE kind = 'decision'"), ElementsAre("x"));
}

TEST_F(LibraryCommand, a_script_that_is_typed_among_the_names_plays_but_not_one_that_a_file_names) {
  folder.write("mine/corner.lua", R"(local bot = require "elsewhen.bot"
bot.turn(function(_, world) bot.play(world.turn == 1 and "a1" or "c3") end))");
  text(here({"run", "tic-tac-toe", "-o", "m.db", "--names", "mine/corner.lua,ada"}));
  EXPECT_THAT(sqlite("m.db", "SELECT notation FROM moves WHERE player = 'x'"), ElementsAre("a1"));
  text(here({"play", "m.db", "b2"}));
  EXPECT_THAT(error(here({"run", "m.db"})), HasSubstr("there is no bot"));
}

TEST_F(LibraryCommand, an_old_match_can_be_added_moved_and_removed) {
  text({"run", "tic-tac-toe", "-o", "m.db", "--turns", "0"});
  EXPECT_THAT(error(here({"library", "--add", "m.db", "--names", "ada"})),
              HasSubstr("no players' result"));
  text({"play", "m.db", "a1", "b1", "a2", "b2", "a3"});
  EXPECT_THAT(error(here({"library", "--add", "m.db"})), HasSubstr("--names"));
  EXPECT_THAT(text(here({"library", "--add", "m.db", "--names", "ada,level:3", "--practice"})),
              HasSubstr("not rated, as it was for practice"));

  std::filesystem::rename(folder / "m.db", folder / "moved.db");
  EXPECT_EQ(json(here({"library", "--add", "moved.db"})).at("added"), Value(false));
  EXPECT_THAT(sqlite("library.db", "SELECT file FROM matches"), ElementsAre(HasSubstr("moved.db")));
  EXPECT_THAT(error(here({"library", "--remove", "2"})), HasSubstr("no match 2"));
  text(here({"library", "--remove", "1"}));
  EXPECT_THAT(sqlite("library.db", "SELECT count(*) FROM results"), ElementsAre("0"));
}

TEST_F(LibraryCommand, many_programs_can_add_to_a_new_library_at_once) {
  std::list<Process> runs;
  for (int count = 0; count < 8; ++count) {
    runs.emplace_back(folder.path(), here({"run", "tic-tac-toe", "-o", std::to_string(count),
                                           "--names", "ada,bob", "--players", "random"}));
  }
  for (Process& run : runs) {
    EXPECT_THAT(run.wait().err, HasSubstr("in the library. Ratings"));
  }
  EXPECT_THAT(sqlite("library.db", "SELECT matches FROM profiles"), ElementsAre("8", "8"));
}

TEST_F(LibraryCommand, a_file_that_is_no_library_is_left_alone_and_costs_no_match) {
  folder.write("library.db", "my notes");
  const Ending ending = play("m.db", "ada,bob");
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.err, AllOf(HasSubstr("not in the library"), HasSubstr("not a library")));
  EXPECT_EQ(bytes_of(folder / "library.db"), "my notes");
  EXPECT_THAT(error({"library", "--library", "m.db"}), HasSubstr("not a library"));
}

}  // namespace
}  // namespace elsewhen::test
