#include <algorithm>

#include <gtest/gtest.h>

#include "elsewhen/match.h"
#include "elsewhen/sql_guide.h"

#include "support/files.h"
#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

TEST(SqlExamples, AGameWithFiguresHasOneForThem) {
  const ScratchFolder folder;
  Match::create(folder / "match.db").start(lua_game("game.figure('eggs', 'Laid.')"), {});
  const std::vector<SqlExample> examples = sql_examples({.branch = "main", .has_figures = true});
  const auto example = std::ranges::find(examples, "The game's figures", &SqlExample::title);
  ASSERT_NE(example, examples.end());
  EXPECT_EQ(sql(folder / "match.db", example->sql), std::vector<std::string>{"main|eggs||0|Laid."});
}

}  // namespace
}  // namespace elsewhen::test
