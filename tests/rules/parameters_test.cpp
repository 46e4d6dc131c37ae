#include <map>

#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/games.h"
#include "what_ran.h"

namespace elsewhen {
namespace {

using test::cards_run;
using test::message_from;
using test::Table;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string healing(const std::string& deck) {
  return R"lua(game.action("heal(amount, limit=10)", "Gain {amount}, up to {limit}.",
      function(self, _, _, amount, limit) self.hp = math.min((self.hp or 0) + amount, limit) end)
    game.rule("rest", { actions = { )lua" +
         deck + " } })";
}

TEST(Parameters, LetOneCardServeWithManyArguments) {
  Table table(healing(R"lua("heal(8)", "heal( 5 )", "heal(limit=12, 1)")lua"));
  table.run();
  EXPECT_EQ(table.global("hp"), Value(11));
  EXPECT_THAT(cards_run(table), ElementsAre("heal(amount=8, limit=10)", "heal(amount=5, limit=10)",
                                            "heal(amount=1, limit=12)"));
  table.referee.edit({{rule_entity("rest"), keys::actions, Value::list({"heal(-4)"})}});
  table.run();
  EXPECT_EQ(table.global("hp"), Value(7));
  const Card& heal = *table.rulebook->find_card(CardKind::action, "heal(2)");
  EXPECT_EQ(with_arguments(heal, read_card_use("heal(2)")).description, "Gain 2, up to 10.");
}

TEST(Parameters, AreWrittenSoThatTheyReadBack) {
  const std::vector<Value> values{3,
                                  -0.5,
                                  true,
                                  "word",
                                  "two words",
                                  "3",
                                  "true",
                                  "a,b",
                                  "(\"",
                                  " pad ",
                                  "x=1",
                                  "",
                                  "1e999",
                                  "nil",
                                  EntityId("w1"),
                                  Value::list({1, "a]"}),
                                  Value::map({{"k", 1}})};
  for (const Value& value : values) {
    const CardUse use{"card", {{Key(), value}, {"named", value}}};
    EXPECT_EQ(read_card_use(to_string(use)), use) << to_string(use);
  }
}

TEST(Parameters, ThatDoNotSuitTheCardStopTheGameFromLoading) {
  const std::map<std::string, std::string> faults{{"heal", "needs a value for 'amount'"},
                                                  {"heal(1, 2, 3)", "too many arguments"},
                                                  {"heal(1, lmit=2)", "no parameter 'lmit'"},
                                                  {"heal(1, amount=2)", "'amount' twice"},
                                                  {"heal(1", "closing bracket"},
                                                  {"heal(1,)", "empty argument"},
                                                  {"hael(1)", "card 'hael'"}};
  for (const auto& [use, cause] : faults) {
    const std::string script = healing("'" + use + "'");
    EXPECT_THAT(message_from([&script] { test::lua_game(script); }),
                AllOf(HasSubstr("game.lua:3"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace elsewhen
