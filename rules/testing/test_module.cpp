#include "test_module.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/standings.h"

#include "expectations.h"
#include "lua/binding/kept_results.h"
#include "lua/binding/script_lines.h"
#include "lua/binding/userdata.h"
#include "lua/methods/move_items.h"

namespace elsewhen {
namespace {

/// What a move or a turn counts as, in instructions, so that endless play meets the budget.
constexpr std::int64_t cost_of_play = 5'000;

int scenario(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  TestModule& test = TestModule::of(lua);
  if (!test.is_loading) {
    throw Error(ErrorKind::bad_request, "a scenario cannot be declared within another");
  }
  Scenario declared{binding.text_at(1, "the scenario's name").str(), test.running_line(lua)};
  const int body = lua_gettop(lua) > 2 ? 3 : 2;
  if (!lua_isfunction(lua, body)) {
    binding.refuse(body, "the scenario's last argument", "a function");
  }
  if (body == 3) {
    binding.check_fields(2, {"options", "seed"});
    if (binding.push_field(2, "seed") != LUA_TNIL) {
      declared.seed = binding.integer_at(-1, "the seed");
    }
    binding.push_field(2, "options");
    for (const auto& [name, value] : binding.stats_at(-1)) {
      declared.settings[name.str()] = value;
    }
  }
  lua_pushvalue(lua, body);
  test.bodies.push_back(binding.sandbox().keep());
  test.scenarios.push_back(std::move(declared));
  return 0;
}

/// Calls the function at the bottom of the stack with all above it, as an action. Its results
/// take their place.
int call_as_action(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  Sandbox::charge(lua, cost_of_play);
  const int given = lua_gettop(lua);
  KeptResults results(lua);
  TestModule::match_of(lua).act([&](Scene& scene) {
    Binding::Visit visit(binding, &scene);
    luaL_checkstack(lua, given, nullptr);
    for (int index = 1; index <= given; ++index) {
      lua_pushvalue(lua, index);
    }
    visit.call(given - 1);
    results.take();
  });
  return results.push();
}

int act(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  if (!lua_isfunction(lua, 1)) {
    binding.refuse(1, "the action", "a function");
  }
  lua_settop(lua, 1);
  binding.push_world();
  return call_as_action(lua);
}

int moves(lua_State* lua) {
  std::vector<Value> notations;
  Sandbox::charge(lua, cost_of_play);
  TestModule::match_of(lua).suppose([&](Referee& referee) {
    for (const Decision& decision : referee.legal_moves()) {
      notations.emplace_back(referee.notation(decision));
    }
  });
  Binding::of(lua).push_sequence(notations);
  return 1;
}

int review(lua_State* lua) {
  std::vector<Value> sentences;
  Sandbox::charge(lua, cost_of_play);
  for (const ReviewLine& line : TestModule::match_of(lua).review(TestModule::of(lua).narrator)) {
    sentences.emplace_back(line.sentence);
  }
  Binding::of(lua).push_sequence(sentences);
  return 1;
}

int play(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  const int last = std::max(lua_gettop(lua), 2);
  TestModule::match_of(lua).perform([&](Referee& referee) {
    for (int index = 2; index <= last; ++index) {
      Sandbox::charge(lua, cost_of_play);
      const Value move = binding.value_at(index);
      if (move.is(ValueType::text)) {
        referee.play(move.view());
      } else if (const std::optional<Decision> decision = decision_in(move)) {
        referee.open();
        referee.play(referee.notation(*decision));
      } else {
        binding.refuse(index, "the move", "its notation, or an item of world:moves()");
      }
    }
  });
  return 0;
}

int run(lua_State* lua) {
  std::int64_t turns = lua_isnoneornil(lua, 2) ? 1 : Binding::of(lua).integer_at(2, "the turns");
  TestModule::match_of(lua).perform([&](Referee& referee) {
    if (turns > 0 && referee.awaits_decision()) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("no turn can run until {} has moved",
                              player_to_move(referee.world()).value().view()),
                  {.advice = "Make the move with world:play."});
    }
    for (; turns > 0 && !referee.is_finished() && !referee.awaits_decision(); --turns) {
      Sandbox::charge(lua, cost_of_play);
      referee.run_world();
    }
  });
  return 0;
}

int settle(lua_State* /*lua*/) {
  throw Error(ErrorKind::bad_request, "arranging the scene wakes no rule, so none can settle",
              {.advice = "Make the change within test.act."});
}

int emit(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  return call_as_action(lua);
}

/// Stands in for a method of the world, which is its upvalue and still serves within an action or
/// a hypothetical.
template <lua_CFunction InScenario>
int adapted(lua_State* lua) {
  ScenarioMatch* match = TestModule::of(lua).match;
  if (match != nullptr && &Binding::of_world(lua).scene() == &match->scene()) {
    return InScenario(lua);
  }
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void adapt_world_methods(Binding& binding) {
  lua_State* lua = binding.lua();
  binding.push_world_methods();
  for (const auto& [name, function] : Methods{{"play", guarded<adapted<play>>},
                                              {"run", guarded<adapted<run>>},
                                              {"settle", guarded<adapted<settle>>},
                                              {"emit", guarded<adapted<emit>>}}) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
  }
  lua_pop(lua, 1);
}

}  // namespace

TestModule& TestModule::of(lua_State* lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, registry_key);
  auto* test = static_cast<TestModule*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  return *test;
}

ScenarioMatch& TestModule::match_of(lua_State* lua) {
  ScenarioMatch* match = of(lua).match;
  if (match == nullptr) {
    throw Error(ErrorKind::bad_request, "this can only be done in a scenario");
  }
  if (&Binding::of(lua).unlocked_scene() != &match->scene()) {
    throw Error(ErrorKind::bad_request, "this cannot be done within test.act or world:imagine");
  }
  return *match;
}

std::string TestModule::running_line(lua_State* lua) const {
  // Finding a level takes as many steps, which would be too slow after a stack overflow.
  constexpr int deepest = 200;
  lua_Debug frame{};
  for (int level = 0; level < deepest && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0 && script_path(frame) == path) {
      return fmt::format("{}:{}", path, frame.currentline);
    }
  }
  return "";
}

void provide_test_module(Binding& binding, TestModule& test) {
  lua_State* lua = binding.lua();
  lua_pushlightuserdata(lua, &test);
  lua_setfield(lua, LUA_REGISTRYINDEX, TestModule::registry_key);
  adapt_world_methods(binding);
  lua_newtable(lua);
  add_methods(lua, {{"scenario", guarded<scenario>},
                    {"act", guarded<act>},
                    {"moves", guarded<moves>},
                    {"review", guarded<review>}});
  push_expectations(lua);
  lua_setfield(lua, -2, "expect");
  binding.sandbox().provide("elsewhen.test");
}

}  // namespace elsewhen
