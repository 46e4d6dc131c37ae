#include <algorithm>
#include <set>

#include "secrets_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* auction = R"(
  game.players { "red", "blue", "green" }
  game.setup(function(world) for _, player in ipairs(world.players) do player.gold = 5 end end)
  game.action("open", "", function(_, world) world:together() end)
  game.rule("open", { when = "turn_start", actions = { "open" } })
  game.action("bid", "", function(player, world, n)
    world.globals.log = (world.globals.log or "") .. n
    player.luck = world:random(1000000)
  end)
  game.move("bid", { choices = { 0, 1, 2, 9 }, cost = function(_, _, n) return { gold = n } end, actions = { "bid" } })
  game.action("close", "", function(self, world, bids) self.last = bids[3].choice; world:end_turn() end)
  game.rule("close", { when = "revealed", actions = { "close" } })
)";

TEST_F(Secrets, SealedChoicesGiveTheSameRecordsInWhateverOrderTheyArrive) {
  std::vector<std::pair<std::string, std::string>> bids{
      {"blue", "bid 0"}, {"green", "bid 1"}, {"red", "bid 2"}};
  std::set<std::vector<std::string>> records;
  for (bool more = true; more; more = std::ranges::next_permutation(bids).found) {
    start(auction);
    for (const auto& [player, bid] : bids) {
      EXPECT_EQ(get("main", "world", "log"), nil);
      play(bid, EntityId(player));
      reopen();
    }
    EXPECT_EQ(get("main@1", "world", "log"), Value("201"));
    EXPECT_EQ(get("main@1", "red", "gold"), Value(3));
    EXPECT_THAT(query("SELECT kind FROM notes"), IsEmpty());
    records.insert(
        query("SELECT number || ifnull(player, '') || ifnull(notation, '') || hash || card || tick "
              "|| key || ifnull(new, '') "
              "FROM moves JOIN effects USING (move) JOIN changes c USING (effect) ORDER BY c.turn, "
              "tick"));
  }
  EXPECT_EQ(records.size(), 1U);
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Secrets, ASealedChoiceIsFinalUnseenAndHonouredByARun) {
  const auto seen_by_blue = [&](const char* bid) {
    start(auction);
    play(bid);
    return log_as(blue);
  };
  EXPECT_TRUE(seen_by_blue("bid 1") == seen_by_blue("bid 2"));

  const EntityId green("green");
  EXPECT_THAT(message_from([&] { play("bid 9", green); }), HasSubstr("it takes 9 gold"));
  EXPECT_TRUE(play("bid 2", green).held);
  EXPECT_THAT(message_from([&] { play("bid 1", green); }), HasSubstr("green has chosen already"));
  EXPECT_THAT(message_from([&] { play("bid 1", red); }),
              HasSubstr("it is the move of blue and green"));
  EXPECT_THAT(match->moves(at("main")).players, ElementsAre(blue));
  EXPECT_THAT(match->notes(at("main").branch), IsEmpty());
  run("main", 1);
  EXPECT_EQ(get("main", "world", "last"), Value(2));
}

TEST_F(Secrets, AHeldChoiceOutlastsAnEditAndPlayOnAnotherBranch) {
  start(auction);
  play("bid 2", EntityId("green"));
  set("main", "world", "note", 1);
  match->play(at("main"), {"bid 0", "bid 1"}, {.branch = "alt"});
  match->play(at("main"), {"bid 1", "bid 0"});
  EXPECT_EQ(get("alt", "world", "log"), Value("012"));
  EXPECT_EQ(get("main", "world", "log"), Value("102"));
  EXPECT_THAT(query("SELECT kind FROM notes"), IsEmpty());

  play("bid 2", EntityId("green"), "main@0");
  play("bid 0", blue, "main@0");
  EXPECT_TRUE(play("bid 1", red, "main@0").followed);
  EXPECT_THAT(query("SELECT kind FROM notes"), IsEmpty());
}

TEST_F(Secrets, ASealedMoveLapsesIfAnEarlierSeatHasTakenItsMeansOrItsPlayer) {
  start(std::string(auction) + R"(
    game.action("rob", "", function(_, world) world:get("blue").gold = 1; world:drop_out("green") end)
    game.move("rob", { actions = { "rob" } }))");
  match->play(at("main"), {"rob", "bid 2", "bid 1"});
  EXPECT_EQ(get("main", "world", "log"), nil);
  EXPECT_EQ(get("main", "blue", "gold"), Value(1));
  EXPECT_THAT(query("SELECT subject FROM effects WHERE card = 'lapse' ORDER BY effect"),
              ElementsAre("blue", "green"));
}

}  // namespace
}  // namespace elsewhen::test
