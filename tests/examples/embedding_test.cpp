#include <array>
#include <set>

#include <gmock/gmock.h>

#include "elsewhen/players.h"

#include "connect_four.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

TEST(ConnectFour, IsTheSameGameWithCardsInCppAndWithDiscsAsStats) {
  const auto in_cpp = load_native_game("connect-four", {.native = declare_connect_four});
  const auto in_lua = load_game(ELSEWHEN_CONNECT_FOUR_IN_LUA);
  const auto with_things = load_game("connect-four");
  std::set<Value> results;
  for (std::int64_t seed = 1; seed <= 400; ++seed) {
    std::array tables{Table(in_cpp, seed), Table(in_lua, seed), Table(with_things, seed)};
    while (tables[0].referee.open()) {
      const Decision move = random_player()(tables[0].referee).value();
      for (Table& table : tables) {
        table.play("drop " + to_label(move.choice));
      }
      ASSERT_EQ(tables[1].world.hash(), tables[0].world.hash());
      ASSERT_EQ(tables[2].global("_result"), tables[0].global("_result"));
    }
    results.insert(tables[0].global("_result"));
  }
  EXPECT_THAT(results, ElementsAre("draw", "red", "yellow"));
}

}  // namespace
}  // namespace elsewhen::test
