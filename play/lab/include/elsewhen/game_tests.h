#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/scenarios.h"

namespace elsewhen {

/// Of a scenario or a playthrough.
struct TestResult {
  std::string name;
  std::string file;  ///< From the game's folder, such as `tests/turns.lua`.
  std::optional<TestFailure> failure{};
  /// The first differences in a playthrough. Each line starts with `-`, `+`, a space or `@`.
  std::vector<std::string> diff{};
  /// What a playthrough that differs would say now. None if its moves can no longer be made.
  std::optional<std::string> new_text{};
};

/// What test_game() is asked to do.
struct GameTests {
  std::string filter{};  ///< Only the tests whose name or file contains this, in any case.
  GameHost host{};
  std::function<void(const TestResult&)> progress{};  ///< Called after each test.
};

struct TestReport {
  std::filesystem::path folder;  ///< The game's.
  std::vector<TestResult> results{};
  bool stopped = false;  ///< By GameHost::should_stop.
};

/// Runs the scenarios in `tests/*.lua` of a game's folder, and replays each `tests/*.txt`. It
/// writes nothing. Throws an Error if the game or one of those files does not load, or no test is
/// found.
TestReport test_game(const std::filesystem::path& game, const GameTests& request = {});

/// For people, on several lines and without the test's name. Empty for a test that has passed.
std::string describe_failure(const TestResult& result);

}  // namespace elsewhen
