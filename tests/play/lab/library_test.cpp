#include "elsewhen/library.h"

#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/files.h"
#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The first seat scores goals, and then says how it ends.
const std::string kickabout = R"(
game.option("seats", 2)
game.option("teams", false)
game.players(function(options)
  local seats = {}
  for seat = 1, options.seats do
    seats[seat] = { name = "p" .. seat, team = options.teams and (seat % 2 == 1 and "odd" or "even") or nil }
  end
  return seats
end)
game.figure("goals", "Goals scored.")
game.achievement("Hat trick", "Three in a match.", { figure = "goals", at_least = 3, in_one_match = true })
game.achievement("Striker", "Five in all.", { figure = "goals", at_least = 5 })
game.achievement("Twice", "Win twice.", { figure = "wins", at_least = 2 })
game.action("goal", "Score.", function(player, world) world:count(player, "goals") end)
game.action("end", "End.", function(_, world, how)
  local standings = {}
  for seat, player in ipairs(world.players) do
    local ranks = { win = seat, lose = #world.players + 1 - seat, draw = 1, odd = 2 - seat % 2 }
    standings[seat] = { player = player, rank = ranks[how] }
  end
  world:finish(standings)
end)
game.move("goal", { actions = { "goal" } })
game.move("end", { choices = { "win", "lose", "draw", "odd" }, actions = { "end" } })
)";

class Shelved : public testing::Test {
protected:
  Match start(const std::vector<std::string>& names, bool is_rated = true, bool teams = false) {
    file = folder / (std::to_string(++matches_) + ".db");
    Match match = Match::create(file);
    match.start(lua_game(kickabout),
                {.settings = {{"seats", std::ssize(names)}, {"teams", teams}}});
    Lineup lineup = lineup_of(match.history());
    lineup.is_rated = is_rated;
    for (std::size_t seat = 0; seat < names.size(); ++seat) {
      lineup.entrants[seat] = entrant_named(lineup.entrants[seat].player, names[seat]);
    }
    store_lineup(match, lineup);
    return match;
  }

  LibraryEntry finish(Match match, const std::vector<std::string>& moves) {
    const Outcome outcome = match.play(match.find("main"), moves);
    return add_to_library(library, match, file, outcome.end.branch);
  }

  std::vector<std::string> ratings() const {
    return sql(library, "SELECT name, round(rating) FROM leaderboard");
  }

  ScratchFolder folder;
  std::filesystem::path library = folder / "deep" / "library.db";
  std::filesystem::path file;

private:
  int matches_ = 0;
};

TEST_F(Shelved, ratings_follow_elos_formula) {
  finish(start({"ada", "bob"}), {"end win"});
  EXPECT_THAT(ratings(), ElementsAre("ada|1032.0", "bob|968.0"));
  // A lead of 64 points is worth 0.591 of a win, so a draw costs 64 × 0.091.
  const LibraryEntry entry = finish(start({"ada", "bob"}), {"end draw"});
  EXPECT_THAT(entry.match.seats[0].rating_after.value(), DoubleNear(1026.17, 0.01));
  EXPECT_THAT(sql(library, "SELECT name, matches, wins, draws, losses FROM profiles"),
              ElementsAre("ada|2|1|1|0", "bob|2|0|1|1"));
}

TEST_F(Shelved, after_ten_matches_a_rating_moves_half_as_fast) {
  for (int count = 0; count < 10; ++count) {
    finish(start({"ada", "bob"}), {"end draw"});
  }
  finish(start({"ada", "cy"}), {"end win"});
  EXPECT_THAT(ratings(), ElementsAre("ada|1016.0", "bob|1000.0", "cy|968.0"));
}

TEST_F(Shelved, each_player_is_measured_against_every_rival_and_never_against_a_team_mate) {
  finish(start({"a", "b", "c"}), {"end win"});
  EXPECT_THAT(ratings(), ElementsAre("a|1032.0", "b|1000.0", "c|968.0"));
  // Both teams have a mean of 1000.
  finish(start({"a", "b", "c", "d"}, true, true), {"end odd"});
  EXPECT_THAT(ratings(), ElementsAre("a|1064.0", "c|1000.0", "b|968.0", "d|968.0"));
  EXPECT_THAT(sql(library, "SELECT outcome FROM results WHERE match = 2"),
              ElementsAre("win", "loss", "win", "loss"));
}

TEST_F(Shelved, a_bot_of_known_strength_keeps_its_rating_and_nobody_can_play_in_its_name) {
  // 400 points are odds of ten to one.
  finish(start({"ada", "rating:1400"}), {"end win"});
  EXPECT_THAT(ratings(), ElementsAre("ada|1058.0"));
  EXPECT_THAT(sql(library, "SELECT rating FROM profiles WHERE bot"), ElementsAre("1400.0"));

  Match match = start({"ada", "bob"});
  Lineup lineup = lineup_of(match.history());
  lineup.entrants[1].name = "rating:1400";
  store_lineup(match, lineup);
  EXPECT_EQ(finish(std::move(match), {"end win"}).match.seats[1].name, "rating:1400 (guest)");
}

TEST_F(Shelved, practice_leaves_ratings_alone_and_counts_for_all_else) {
  finish(start({"ada", "bob"}), {"end win"});
  EXPECT_EQ(finish(start({"bob", "ada"}, false), {"goal", "end win"}).why_unrated,
            "it was for practice");
  EXPECT_THAT(ratings(), ElementsAre("ada|1032.0", "bob|968.0"));
  EXPECT_THAT(sql(library,
                  "SELECT wins, total FROM profiles JOIN figures USING (game, name) "
                  "WHERE name = 'bob'"),
              ElementsAre("1|1.0"));
}

TEST_F(Shelved, only_a_match_between_named_rivals_that_was_played_straight_through_is_rated) {
  Match rewound = start({"ada", "bob"});
  rewound.play(rewound.find("main"), {"goal"});
  rewound.play(rewound.find("main@0"), {"end win"});
  EXPECT_EQ(finish(std::move(rewound), {"end win"}).why_unrated, "it was rewound or edited");

  Match edited = start({"ada", "bob"});
  edited.edit(edited.find("main"), {{EntityId("p1"), "boots", true}});
  EXPECT_EQ(finish(std::move(edited), {"end win"}).why_unrated, "it was rewound or edited");

  EXPECT_EQ(finish(start({"ada", "ada"}), {"end win"}).why_unrated, "ada had several seats");
  EXPECT_THAT(finish(start({"ada", ""}), {"end win"}).why_unrated, HasSubstr("no two named"));
  EXPECT_THAT(ratings(), IsEmpty());
}

TEST_F(Shelved, figures_are_summed_and_each_achievement_is_announced_once) {
  const auto earned = [this](const std::vector<std::string>& moves) {
    std::vector<std::string> names;
    for (const LibraryEntry::Earned& each : finish(start({"ada", "bob"}), moves).earned) {
      names.push_back(each.name + ": " + each.goal.name);
    }
    return names;
  };
  EXPECT_THAT(earned({"goal", "goal", "end win"}), IsEmpty());
  EXPECT_THAT(earned({"goal", "goal", "end lose"}), IsEmpty());
  EXPECT_THAT(earned({"goal", "end draw"}), ElementsAre("ada: Striker"));
  EXPECT_THAT(earned({"goal", "goal", "goal", "end win"}),
              ElementsAre("ada: Hat trick", "ada: Twice"));
  EXPECT_THAT(sql(library, "SELECT total, best FROM figures WHERE name = 'ada'"),
              ElementsAre("8.0|3.0"));
  EXPECT_THAT(
      sql(library, "SELECT achievement, progress, earned_at FROM achievements WHERE name = 'bob'"),
      ElementsAre("Hat trick|0.0|", "Striker|0.0|", "Twice|1.0|"));
}

TEST_F(Shelved, a_match_counts_once_and_without_it_the_ratings_are_as_if_it_had_never_been) {
  finish(start({"ada", "bob"}), {"end win"});
  finish(start({"bob", "cy"}), {"end win"});
  copy_match_file(file, folder / "copy.db");
  Match copy = Match::open(folder / "copy.db", Access::read);
  EXPECT_FALSE(add_to_library(library, copy, folder / "copy.db").is_new);

  remove_from_library(library, 1);
  EXPECT_THAT(ratings(), ElementsAre("bob|1032.0", "cy|968.0"));
}

TEST_F(Shelved, the_library_knows_when_another_match_has_taken_a_files_place) {
  const PlayedMatch first = finish(start({"ada", "bob"}), {"end win"}).match;
  EXPECT_TRUE(is_in_place(first));
  finish(start({"ada", "bob"}), {"end win"});
  copy_match_file(file, first.file);
  EXPECT_FALSE(is_in_place(first));
}

TEST_F(Shelved, the_adaptive_bot_plays_at_the_mean_rating_of_the_people) {
  const auto facing = [this](const std::vector<std::string>& names) {
    return adapted_bot(library, "test", lineup_of(start(names).history()));
  };
  EXPECT_EQ(facing({"ada", "adaptive"}), "rating:1000");
  finish(start({"ada", "bob"}), {"end win"});
  EXPECT_EQ(facing({"ada", "adaptive"}), "rating:1032");
  EXPECT_EQ(facing({"ada", "newcomer", "adaptive", "level:6"}), "rating:1016");
}

TEST(Achievements, must_be_on_a_figure_that_the_game_has) {
  EXPECT_THAT(message_from([] { lua_game("\ngame.achievement('A', 'a', { figure = 'gaols' })"); }),
              testing::AllOf(HasSubstr("game.lua:2"), HasSubstr("gaols"), HasSubstr("wins")));
  for (const char* goal :
       {"{}", "{ figure = 'wins', at_least = 0 }", "{ figure = 'wins', at_most = 1 }",
        "{ figure = 'wins', at_least = 'many' }", "nil"}) {
    EXPECT_THAT(
        message_from([goal] { lua_game(std::string("game.achievement('A', 'a', ") + goal + ")"); }),
        HasSubstr("game.lua:1"));
  }
}

}  // namespace
}  // namespace elsewhen::test
