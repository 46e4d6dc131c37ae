#pragma once

#include <optional>
#include <string>
#include <vector>

#include "elsewhen/scenarios.h"

#include "lua/binding/binding.h"
#include "scenario_match.h"

namespace elsewhen {

/// What the functions of the module `elsewhen.test` share, for one test file.
struct TestModule {
  static constexpr const char* registry_key = "elsewhen.test_module";

  std::string path;
  Narrator narrator;
  std::vector<Scenario> scenarios{};
  std::vector<int> bodies{};  ///< Their functions' keys in the registry.
  bool is_loading = true;

  ScenarioMatch* match = nullptr;  ///< While a scenario runs.
  /// The first expectation that it has missed. It counts even if the script catches the error.
  std::optional<TestFailure> failure{};

  static TestModule& of(lua_State* lua);
  /// Throws an Error outside a scenario, and within `test.act` or `world:imagine`.
  static ScenarioMatch& match_of(lua_State* lua);

  /// The innermost line of the test file that is running. Empty if there is none.
  std::string running_line(lua_State* lua) const;
};

/// Makes the module, and lets `world:play`, `run`, `settle` and `emit` work on a scenario's match.
void provide_test_module(Binding& binding, TestModule& test);

}  // namespace elsewhen
