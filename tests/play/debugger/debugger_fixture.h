#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/debugger.h"

#include "match_fixture.h"

namespace elsewhen::test {

/// A match whose debugger answers each pause with the next of `steps`, and notes its line.
class Debugged : public InAFile {
protected:
  using Step = Debugger::Step;
  using Lines = std::vector<int>;
  using Texts = std::vector<std::string>;

  Debugged() {
    debugger->listen([this] {
      if (const std::optional<Pause> pause = debugger->pause()) {
        pauses.push_back(*pause);
        if (at_pause) {
          at_pause();
        }
        debugger->resume(steps.empty() ? Step::none : steps.front());
        if (!steps.empty()) {
          steps.pop_front();
        }
      }
    });
  }

  void begin(const std::string& script) {
    start(script);
    reopen(Access::write, host);
  }

  void break_at(std::set<int> lines, const std::string& path = "game.lua") {
    debugger->set_breakpoints(path, {std::move(lines)});
  }

  /// Of the pauses since it was last asked.
  Lines lines() {
    Lines found;
    for (const Pause& pause : std::exchange(pauses, {})) {
      found.push_back(pause.stack.front().line);
    }
    return found;
  }

  /// The lines that one turn pauses at.
  Lines walk(int breakpoint, std::deque<Step> answers) {
    break_at({breakpoint});
    at_pause = [this] { break_at({}); };
    steps = std::move(answers);
    run("main", 1);
    debugger->end_step();
    return lines();
  }

  static Texts stack_of(const Pause& pause) {
    Texts frames;
    for (const StackFrame& frame : pause.stack) {
      frames.push_back(
          fmt::format("{}|{}|{}:{}", frame.function, frame.card, frame.file, frame.line));
    }
    return frames;
  }

  /// `name = value` of each part of the variable that the names lead to.
  Texts parts(const Texts& names = {}, std::size_t frame = 0) const {
    Debugger::Query asked{.frame = frame};
    for (const std::string& wanted : names) {
      const std::vector<Variable> page = debugger->variables(asked).page;
      const auto found = std::ranges::find(page, wanted, &Variable::name);
      EXPECT_TRUE(found != page.end() && found->has_parts) << wanted;
      asked.path.push_back(static_cast<std::size_t>(found - page.begin()));
    }
    Texts shown;
    for (const Variable& variable : debugger->variables(asked).page) {
      shown.push_back(variable.name + " = " + variable.value);
    }
    return shown;
  }

  /// Opens all that can be opened, so deep.
  void open_all(Debugger::Query asked, int depth) const {
    const std::vector<Variable> page = debugger->variables(asked).page;
    asked.path.push_back(0);
    for (std::size_t index = 0; depth > 0 && index < page.size(); ++index) {
      asked.path.back() = index;
      if (page[index].has_parts) {
        open_all(asked, depth - 1);
      }
    }
  }

  std::shared_ptr<Debugger> debugger = std::make_shared<Debugger>();
  GameHost host{.debugger = debugger};
  std::vector<Pause> pauses;
  std::deque<Step> steps;
  std::function<void()> at_pause;
};

/// A game whose cards call functions in every way. The tests go by its line numbers.
inline constexpr const char* nested_calls = R"(
local function double(n)
  local twice = n * 2
  return twice
end
local function pass_on(n)
  return double(n)
end
local function fail()
  error("no")
end
game.setup(function(world) world:thing("pot", { type = "jar", coins = 1 }) end)
game.modifier("luck", "One more.", { stat = "coins", value = function(_, _, _, coins)
  local more = coins + 1
  return more
end })
game.action("grow", "Grow.", function(self, world)
  local a = double(double(1))
  local b = pass_on(a)
  pcall(fail)
  self.coins = world:effective(self, "coins") + b
end)
game.action("count", "Count.", function(self)
  -- A comment.
  self.count = (self.count or 0) + 1
end)
game.rule("grow", { on = "jar", actions = { "grow", "count" } })
)";

/// A game whose turns open with three firings of a rule. The tests go by its line numbers.
inline constexpr const char* turns_with_rules = R"(
game.players { "first", "second" }
game.setup(function(world)
  for i = 1, 3 do world:thing("c" .. i, { type = "clock", ticks = 0 }) end
end)
game.action("tick", "Tick.", function(self)
  self.ticks = self.ticks + 1
end)
game.action("say", "Say it.", function(player, world, word)
  player.said = word
  world:end_turn()
end)
game.rule("dawn", { on = "clock", when = "turn_start", actions = { "tick" } })
game.move("say", { choices = { "a", "b" }, actions = { "say" } })
)";

}  // namespace elsewhen::test
