#pragma once

#include <string>
#include <vector>

#include "support/games.h"

namespace elsewhen::test {

/// The cards of the present turn's effects, in order.
inline std::vector<std::string> cards_run(const Table& table) {
  std::vector<std::string> cards;
  for (const Effect& effect : table.journal.present().effects) {
    cards.push_back(effect.card.str());
  }
  return cards;
}

/// `noting(name, rule, act)` declares a rule that adds `name:subject` to world.log, and then acts.
inline std::string with_log(const std::string& script) {
  return R"(
    local function noting(name, rule, act)
      game.action(name, "", function(self, world, detail)
        world.globals.log = (world.globals.log and world.globals.log .. " " or "") .. name .. ":" .. self
        if act then act(self, world, detail) end
      end)
      rule.actions = { name }
      if rule.move then rule.move = nil; game.move(name, rule) else game.rule(name, rule) end
    end
  )" + script;
}

inline std::string log_of(const Table& table) {
  return to_label(table.global("log"));
}

}  // namespace elsewhen::test
