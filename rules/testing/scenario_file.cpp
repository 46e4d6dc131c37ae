#include <utility>

#include <fmt/core.h>

#include "elsewhen/scenarios.h"

#include "files/game_folder.h"
#include "lua/declarations/declarations.h"
#include "lua/methods/world_methods.h"
#include "test_module.h"

namespace elsewhen {
namespace {

/// A message handler, whose upvalue takes the test file's line while the stack still shows it.
int note_line(lua_State* lua) {
  *static_cast<std::string*>(lua_touserdata(lua, lua_upvalueindex(1))) =
      TestModule::of(lua).running_line(lua);
  return 1;
}

/// Is given where to note the line of an error, a function, and its argument.
int call_noting_line(lua_State* lua) {
  lua_pushvalue(lua, 1);
  lua_pushcclosure(lua, note_line, 1);
  lua_replace(lua, 1);
  return lua_pcall(lua, 1, 0, 1) == LUA_OK ? 0 : lua_error(lua);
}

}  // namespace

struct ScenarioFile::Parts {
  std::shared_ptr<const Rulebook> game;
  TestModule test;
  FileReader read{};
  bool may_print = false;
  std::shared_ptr<Binding> binding{};
};

ScenarioFile::ScenarioFile(std::shared_ptr<const Rulebook> game,
                           const std::filesystem::path& folder, const std::string& path,
                           const GameHost& host, Narrator narrator)
    : parts_(std::make_unique<Parts>(Parts{std::move(game), {path, std::move(narrator)}})) {
  Parts& parts = *parts_;
  const RuleSource& source = parts.game->source();
  parts.read = [&source, folder](const std::string& file) {
    if (const auto kept = source.files.find(file); kept != source.files.end()) {
      return std::optional(kept->second);
    }
    const std::optional<std::string> own = read_inside(folder, file);
    return own ? own : read_from_library(file);
  };
  const auto script = [&parts](const std::string& file) {
    std::optional<std::string> text = parts.read(file);
    if (!text) {
      throw Error(ErrorKind::bad_input, "this is no file inside the game's folder", {file});
    }
    return Script{file, std::move(*text)};
  };
  const auto print = [&parts, print = host.print](std::string_view line) {
    if (parts.may_print && print) {
      print(line);
    }
  };
  parts.binding = std::make_shared<Binding>(
      host.budgets,
      Sandbox::Host{.find_module =
                        [&parts](const std::string& name) { return find_module(parts.read, name); },
                    .print = print,
                    .random = guarded<math_random>,
                    .should_stop = host.should_stop},
      add_world_methods);
  Sandbox& sandbox = parts.binding->sandbox();
  {
    // The game runs here only so that its modules are as its cards know them.
    Rulebook unused(host.budgets);
    const Declarations declarations(parts.binding, unused, parts.read);
    sandbox.run(script(source.entry));
  }
  parts.may_print = true;
  provide_test_module(*parts.binding, parts.test);
  sandbox.run(script(path));
  if (parts.test.failure) {
    throw Error(ErrorKind::bad_input, parts.test.failure->message, {parts.test.failure->where});
  }
  parts.test.is_loading = false;
  sandbox.seal();
}

ScenarioFile::ScenarioFile(ScenarioFile&& other) noexcept = default;
ScenarioFile& ScenarioFile::operator=(ScenarioFile&& other) noexcept = default;
ScenarioFile::~ScenarioFile() = default;

const std::vector<Scenario>& ScenarioFile::scenarios() const {
  return parts_->test.scenarios;
}

std::optional<TestFailure> ScenarioFile::run(std::size_t index) {
  TestModule& test = parts_->test;
  Binding& binding = *parts_->binding;
  lua_State* lua = binding.lua();
  const Scenario& scenario = test.scenarios.at(index);
  test.failure.reset();
  std::string line;
  std::string origin;
  try {
    ScenarioMatch match(*parts_->game, scenario.seed,
                        parts_->game->choose_options(scenario.settings));
    test.match = &match;
    const Binding::Visit visit(binding, &match.scene());
    lua_pushcfunction(lua, call_noting_line);
    lua_pushlightuserdata(lua, &line);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, test.bodies[index]);
    binding.push_world();
    binding.sandbox().call(3, 0);
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    if (!test.failure) {
      test.failure = {line, error.advice().empty()
                                ? error.cause()
                                : fmt::format("{}. {}", error.cause(), error.advice())};
    }
    origin = test.failure->message.starts_with(error.cause()) ? error.where() : "";
  }
  test.match = nullptr;
  if (test.failure) {
    if (test.failure->where.empty()) {
      test.failure->where = scenario.where;
    }
    test.failure->origin = origin == test.failure->where ? "" : origin;
  }
  return test.failure;
}

}  // namespace elsewhen
