#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/game.h"
#include "elsewhen/review.h"

namespace elsewhen {

/// One test of a game, as `test.scenario` declares it.
struct Scenario {
  std::string name;
  std::string where;  ///< `file:line`.
  std::int64_t seed = 1;
  Settings settings{};
};

/// Why a test failed.
struct TestFailure {
  std::string where{};  ///< `file:line` in the test's own file.
  std::string message{};
  std::string expected{};  ///< Both are empty if nothing was compared. They may have several lines.
  std::string actual{};
  std::string origin{};  ///< `file:line` of the helper or card that failed, if it was one.
};

/// One Lua file of a game's tests, in a sandbox of its own that has run the game's code first.
/// `docs/testing.md` describes what it can do. One thread at a time may use it, and its game.
class ScenarioFile {
public:
  /// `path` starts at the game's `folder`. Throws an Error if the file does not load.
  ScenarioFile(std::shared_ptr<const Rulebook> game, const std::filesystem::path& folder,
               const std::string& path, const GameHost& host, Narrator narrator);
  ScenarioFile(ScenarioFile&& other) noexcept;
  ScenarioFile& operator=(ScenarioFile&& other) noexcept;
  ~ScenarioFile();

  const std::vector<Scenario>& scenarios() const;
  /// Plays one of them in a new match. None if it passes. It throws only if the host stops it.
  std::optional<TestFailure> run(std::size_t index);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace elsewhen
