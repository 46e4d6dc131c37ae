#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "elsewhen/game_tests.h"

#include "name_of_game.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;

/// The examples and templates that have tests, and every game that tests the shared library.
std::vector<std::string> tested_games() {
  std::vector<std::string> games;
  for (const std::string shelf : {"examples", "templates", "tests/lualib"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(checkout() / shelf)) {
      if (fs::is_directory(shelf == "tests/lualib" ? entry.path() : entry.path() / "tests")) {
        games.push_back(shelf + "/" + entry.path().filename().string());
      }
    }
  }
  std::ranges::sort(games);
  return games;
}

class OwnTests : public testing::TestWithParam<std::string> {};

TEST_P(OwnTests, Pass) {
  for (const TestResult& result : test_game(checkout() / GetParam()).results) {
    EXPECT_FALSE(result.failure) << result.name << "\n" << describe_failure(result);
  }
}

INSTANTIATE_TEST_SUITE_P(Games, OwnTests, testing::ValuesIn(tested_games()), name_of_game);

}  // namespace
}  // namespace elsewhen::test
