#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <set>

#include <SQLiteCpp/Database.h>

#include "elsewhen/extract.h"
#include "elsewhen/reviewer.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Tic-tac-toe worked out apart from the engine. Square n is at index n of the text.
class Oracle {
public:
  /// 1, 0.5 or 0 for the player who has just moved.
  double worth(const std::string& board, char moved) {
    constexpr auto rows = std::to_array<std::array<std::size_t, 3>>(
        {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}});
    const auto is_theirs = [&](std::size_t square) { return board[square] == moved; };
    if (std::ranges::any_of(rows, [&](auto row) { return std::ranges::all_of(row, is_theirs); })) {
      return 1;
    }
    if (!known_.contains(board)) {
      const std::map<std::size_t, double> replies = moves(board, moved == 'x' ? 'o' : 'x');
      known_[board] = replies.empty() ? 0.5 : 1 - best_of(replies);
    }
    return known_.at(board);
  }

  std::map<std::size_t, double> moves(std::string board, char mover) {
    std::map<std::size_t, double> worths;
    for (std::size_t square = 0; square < board.size(); ++square) {
      if (board[square] == '.') {
        board[square] = mover;
        worths[square] = worth(board, mover);
        board[square] = '.';
      }
    }
    return worths;
  }

  static double best_of(const std::map<std::size_t, double>& worths) {
    return std::ranges::max_element(worths, {}, [](auto move) { return move.second; })->second;
  }

private:
  std::map<std::string, double> known_;
};

/// One roll decides: the bold bet wins on 5 of 6 faces, and the timid one on 1.
constexpr const char* bets = R"(
game.players { "punter", "house" }
game.action("roll", "Roll.", function(player, world, faces)
  world:win(world:random(1, 6) <= faces and player or world.players[2])
end)
game.move("bet", {
  choices = function() return { 5, 1 } end,
  notation = function(_, _, faces) return faces == 5 and "bold" or "timid" end,
  actions = { "roll" },
})
)";

/// The holder has card number `held` of four. The guesser says whether it is the ace, after the
/// holder has played on or given up.
constexpr const char* ace = R"(
game.players { "holder", "guesser" }
game.setup(function(world)
  world:pile("deck", "closed")
  world:pile("hand", "owner", { owner = "holder" })
  for rank = 1, 4 do
    world:thing("card" .. rank, { rank = rank, location = rank == held and "hand" or "deck" })
  end
end)
game.action("say", "Say it.", function(player, world, word)
  if word == "play" then return world:end_turn() end
  local is_right = word == "resign" or (word == "ace") == (world:top("hand").rank == 1)
  world:win(world.players[is_right and 2 or 1])
end)
game.move("say", {
  choices = function(player)
    return player.name == "holder" and { "play", "resign" } or { "ace", "other" }
  end,
  notation = function(_, _, word) return word end,
  actions = { "say" },
})
)";

/// Three players take one stone at a time from seven, and may stop after their first or second.
constexpr const char* handfuls = R"(
game.players { "ann", "bob", "cy" }
game.setup(function(world) world.globals.stones, world.globals.taken = 7, 0 end)
game.action("stop", "Stop.", function(_, world)
  world.globals.taken = 0
  world:end_turn()
end)
game.action("take", "Take one. The last one wins.", function(player, world)
  local all = world.globals
  all.stones, all.taken = all.stones - 1, all.taken + 1
  if all.stones == 0 then world:win(player) end
end)
game.prereq("room", "Fewer than three.", function(_, world) return world.globals.taken < 3 end)
game.prereq("begun", "At least one.", function(_, world) return world.globals.taken > 0 end)
game.move("take", { prereqs = { "room" }, actions = { "take" } })
game.move("stop", { prereqs = { "begun" }, actions = { "stop" } })
)";

class Review : public InAFile {
protected:
  void play(const std::vector<std::string>& notations, std::string_view from = "main") {
    match->play(at(from), notations);
  }

  ReviewTally go_over(std::string_view up_to = "main", std::int64_t iterations = 400) {
    return review(*match, {.up_to = at(up_to), .effort = Effort{.iterations = iterations}});
  }

  std::vector<std::string> mistakes(const std::string& branch = "main") const {
    return query("SELECT turn, notation, grade, best FROM reviews WHERE branch = '" + branch +
                 "' AND grade NOT IN ('best', 'good') ORDER BY turn, number");
  }

  double chance(int turn, const std::string& player) const {
    return std::stod(query("SELECT chance FROM chances WHERE branch = 'main' AND turn = " +
                           std::to_string(turn) + " AND player = '" + player + "'")
                         .at(0));
  }
};

TEST_F(Review, PassesPerfectTicTacToeAndFlagsJustTheMovesThatChangeTheResult) {
  Oracle oracle;
  std::mt19937 dice(7);
  std::size_t planted = 0;
  for (const bool is_perfect : {true, false, false}) {
    start(load_game("tic-tac-toe"));
    std::string board(9, '.');
    std::vector<std::string> expected;
    for (char mover = 'x'; !moves("main").empty(); mover = mover == 'x' ? 'o' : 'x') {
      std::map<std::size_t, double> worths = oracle.moves(board, mover);
      const double best = Oracle::best_of(worths);
      std::erase_if(worths, [&](auto move) { return is_perfect && move.second < best; });
      // The edge is sound, but does worst in careless play.
      const auto& [square, worth] =
          *std::next(worths.begin(),
                     worths.size() == 9 ? 1 : static_cast<std::ptrdiff_t>(dice() % worths.size()));
      board[square] = mover;
      play({std::string{"abc"[square % 3], "123"[square / 3]}});
      expected.push_back((worth < best ? "blunder|" : "best|") + to_string(worth));
      planted += worth < best ? 1 : 0;
    }
    go_over();
    EXPECT_EQ(query("SELECT grade, chance FROM reviews WHERE branch = 'main' ORDER BY turn"),
              expected);
    EXPECT_THAT(query("SELECT DISTINCT proven FROM chances"), ElementsAre("1"));
  }
  EXPECT_GE(planted, 2U);
}

TEST_F(Review, KeepsTheBetterLineOfANimBlunderAsABranch) {
  start(nim);
  // Whoever leaves a multiple of four wins: 8, 7, 5, 4, 1, 0.
  play({"take 2", "take 1", "take 2", "take 1", "take 3", "take 1"});
  EXPECT_EQ(go_over().reviewed, 7U);

  EXPECT_THAT(mistakes(), ElementsAre("3|take 2|blunder|take 3"));
  EXPECT_THAT(query("SELECT chance FROM chances WHERE branch = 'main' AND player = 'first' "
                    "ORDER BY turn"),
              ElementsAre("1.0", "1.0", "1.0", "0.0", "0.0", "0.0", "0.0"));
  EXPECT_THAT(query("SELECT b.branch, parent, fork_turn, made_by, result FROM branches b "
                    "JOIN reviews r ON r.better_line = b.branch"),
              ElementsAre("main-3-better|main|2|review|first"));
  EXPECT_EQ(get("main-3-better@3", "heap", "stones"), Value(4));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Review, FlagsAnUnblockedThreeInConnectFourButNotTheBlock) {
  start(load_game("connect-four"));
  play({"drop 4", "drop 1", "drop 4", "drop 1", "drop 4", "drop 7"});
  const std::string blocked = name(match->play(at("main@5"), {"drop 4"}));
  go_over("main", 150);
  go_over(blocked, 150);
  EXPECT_THAT(mistakes(), ElementsAre("6|drop 7|blunder|drop 4"));
  EXPECT_THAT(mistakes("main-2"), IsEmpty());
  EXPECT_EQ(chance(6, "red"), 1);
}

TEST_F(Review, BlamesAMoveThatOnlyTheNextSearchProvesToLose) {
  // After the gamble, the other wins by one of sixty moves and loses by the rest. The die in the
  // safe move keeps the first position from being solved.
  start(R"(game.players { "a", "b" }
game.action("go", "", function(player, world, n)
  if player.name == "b" then return world:win(world.players[n == 60 and 2 or 1]) end
  if n == 2 then return world:end_turn() end
  world:win(world.players[world:random(1, 4) == 1 and 2 or 1])
end)
game.move("go", { actions = { "go" }, choices = function(player)
  local all = {}
  for n = 1, player.name == "a" and 2 or 60 do all[n] = n end
  return all
end }))");
  play({"go 2"});
  go_over("main", 16);
  EXPECT_THAT(mistakes(), ElementsAre("1|go 2|blunder|go 1"));
}

TEST_F(Review, BlamesTheBetAndNeverTheDie) {
  std::set<std::string> seen;
  for (std::int64_t seed = 1; seed <= 12; ++seed) {
    for (const std::string bet : {"bold", "timid"}) {
      start(lua_game(bets), {.seed = seed});
      play({bet});
      if (!seen.insert(bet + to_label(get("main", "world", "_result"))).second) {
        continue;
      }
      go_over();
      EXPECT_NEAR(chance(0, "punter"), 5.0 / 6, 0.08);
      EXPECT_EQ(mistakes(), bet == "bold" ? std::vector<std::string>()
                                          : std::vector<std::string>{"1|timid|blunder|bold"});
    }
  }
  EXPECT_EQ(seen.size(), 4U) << "each bet has won and lost";
}

TEST_F(Review, DoesNotTakeTheNoiseOfAShortSearchForAMistake) {
  std::string even = bets;
  even.replace(even.find("<= faces"), 8, "<= 3");
  for (std::int64_t seed = 1; seed <= 10; ++seed) {
    start(lua_game(even), {.seed = seed});
    play({"timid"});
    EXPECT_EQ(go_over("main", 8 + seed).rough, 1U);
    EXPECT_THAT(mistakes(), IsEmpty()) << seed;
  }
}

TEST_F(Review, JudgesEachPlayerByWhatTheyCouldSee) {
  std::vector<std::vector<std::string>> guessers;
  for (const char* held : {"1", "2"}) {
    start(std::string("local held = ") + held + ace);
    play({"play", "other"});
    go_over();
    EXPECT_NEAR(chance(1, "guesser"), 0.75, 0.08);
    EXPECT_THAT(mistakes(), IsEmpty()) << "the likelier guess is right, even where it loses";
    guessers.push_back(
        query("SELECT turn, chance FROM chances WHERE player = 'guesser' AND turn < 2 UNION ALL "
              "SELECT grade, best_chance FROM reviews WHERE player = 'guesser'"));
  }
  EXPECT_EQ(guessers[0], guessers[1]);

  start(std::string("local held = 1") + ace);
  play({"play", "ace"});
  go_over();
  EXPECT_EQ(get("main", "world", "_result"), Value("guesser"));
  EXPECT_THAT(mistakes(), ElementsAre("2|ace|blunder|other"));
}

TEST_F(Review, ASealedMoveIsJudgedWithoutKnowingTheOthers) {
  std::vector<std::vector<std::string>> seconds;
  for (const char* bid : {"bid 1", "bid 2"}) {
    start(R"(game.players { "a", "b" }
game.setup(function(world) world:together() end)
game.action("bid", "", function(player, _, n) player.bid = n end)
game.action("settle", "", function(_, world)
  world:finish { a = world:get("a").bid, b = world:get("b").bid }
end)
game.move("bid", { choices = { 1, 2 }, actions = { "bid" } })
game.rule("settle", { when = "revealed", actions = { "settle" } }))");
    play({bid, "bid 1"});
    go_over();
    EXPECT_THAT(mistakes(), testing::Contains("1|bid 1|blunder|bid 2"));
    EXPECT_THAT(flaws(), IsEmpty());
    seconds.push_back(
        query("SELECT chance, best_chance, better_line NOT NULL FROM reviews "
              "WHERE branch = 'main' AND player = 'b'"));
    EXPECT_THAT(seconds.back(), ElementsAre(testing::EndsWith("|1")));
  }
  EXPECT_EQ(seconds[0], seconds[1]);
}

TEST_F(Review, FindsTheOneBadMoveInATurnOfSeveralAmongThreePlayers) {
  start(handfuls);
  play({"take", "take", "stop", "take", "take", "stop", "take", "take", "stop", "take"});
  go_over();
  EXPECT_THAT(query("SELECT number, notation, loss, best, better_line FROM reviews "
                    "WHERE branch = 'main' AND turn = 3 ORDER BY number"),
              ElementsAre("1|take|0.0|take|", "2|take|0.0|take|", "3|stop|1.0|take|main-3-better"));
  EXPECT_THAT(query("SELECT player, chance FROM chances "
                    "WHERE branch = 'main' AND turn = 3 AND number > 1 ORDER BY number, seat"),
              ElementsAre("ann|0.0", "bob|0.0", "cy|1.0", "ann|1.0", "bob|0.0", "cy|0.0"));
  EXPECT_EQ(get("main-3-better", "world", "_result"), Value("cy"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Review, AnEditChangesTheChancesAndIsNobodysMistake) {
  start(nim);
  play({"take 2"});
  set("main", "heap", "stones", 3);
  play({"take 3"});
  go_over();
  EXPECT_THAT(query("SELECT kind, chance FROM chances JOIN moves USING (move) "
                    "WHERE seat = 1 ORDER BY move"),
              ElementsAre("setup|1.0", "decision|1.0", "edit|0.0", "decision|0.0"));
  EXPECT_THAT(mistakes(), IsEmpty());
}

TEST_F(Review, ReviewingAgainAddsNothingAndAForkSharesWhatItInherits) {
  start(nim);
  play({"take 1", "take 2", "take 3"});
  go_over();
  const std::string all =
      "SELECT (SELECT count(*) FROM branches WHERE NOT hidden), (SELECT count(*) FROM chances), "
      "group_concat(grade || coalesce(better_line, '')) FROM reviews";
  const std::vector<std::string> first = query(all);
  EXPECT_EQ(go_over().reviewed, 0U);
  EXPECT_EQ(review(*match, {.up_to = at("main")}).reviewed, 0U);
  EXPECT_EQ(go_over("main", 50).reviewed, 4U);
  EXPECT_EQ(query(all), first);

  play({"take 3"}, "main@1");
  EXPECT_EQ(go_over("main-2", 50).reviewed, 1U);
  EXPECT_THAT(query("SELECT turn, recorded_on, better_line FROM reviews WHERE branch = 'main-2'"),
              ElementsAre("1|main|main-1-better", "2|main-2|main-2-better"));
}

TEST_F(Review, ABetterLineThatIsNoLongerOneIsHidden) {
  start(nim);
  play({"take 2"});
  keep_review(*match, {.review = {.moment = at("main"),
                                  .number = 1,
                                  .effort = "iterations=1",
                                  .judgement = Judgement{.grade = Grade::blunder}},
                       .better_moves = {"take 1"}});
  go_over();
  EXPECT_THAT(mistakes(), IsEmpty());
  EXPECT_THAT(query("SELECT branch FROM branches WHERE hidden"), ElementsAre("main-1-better"));
}

TEST_F(Review, AStoppedReviewKeepsWhatIsDoneAndGoesOnFromThere) {
  start(nim);
  play({"take 1", "take 2", "take 3"});
  bool stops = false;
  ReviewPlan plan{.up_to = at("main")};
  plan.seating.host.should_stop = [&stops] { return stops; };
  const ReviewTally tally =
      review(*match, plan, [&stops](const ReviewTally& now) { stops = now.reviewed == 2; });
  EXPECT_EQ(tally.left, 2U);
  EXPECT_THAT(query("SELECT turn FROM reviews WHERE branch = 'main'"), ElementsAre("1"));
  stops = false;
  EXPECT_EQ(review(*match, plan).reviewed, 2U);
  EXPECT_EQ(mistakes().size(), 2U);
}

TEST_F(Review, ASimulationIsRefused) {
  start(counters);
  EXPECT_THAT(error_from([this] { go_over(); }).cause(), HasSubstr("no players"));
}

TEST_F(Review, ItTravelsWithAnExtractOfTheMatch) {
  start(nim);
  play({"take 1", "take 2"});
  go_over();
  const std::filesystem::path copy = folder / "copy.db";
  extract(match->history(), {at("main"), at("main-2-better")}, *create_match_file(copy, false));
  EXPECT_THAT(sql(copy, "SELECT turn, best, better_line FROM reviews WHERE branch = 'main'"),
              ElementsAre("1|take 2|", "2|take 1|main-2-better"));
}

TEST_F(Review, AFileFromBeforeReviewsCanBeReviewed) {
  start(nim);
  play({"take 1"});
  match.reset();
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE)
      .exec(
          "DROP VIEW chances; DROP VIEW reviews; DROP TABLE review_rows; DROP TABLE chance_rows;"
          "DROP TABLE judgement_rows; PRAGMA user_version = 1");
  EXPECT_THAT(mistakes(), IsEmpty());
  reopen();
  go_over();
  EXPECT_THAT(mistakes(), ElementsAre("1|take 1|blunder|take 2"));
  EXPECT_THAT(flaws(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
