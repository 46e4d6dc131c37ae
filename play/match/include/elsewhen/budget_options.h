#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "elsewhen/budgets.h"

namespace elsewhen {

/// A budget as the programs take it on their command lines.
struct BudgetOption {
  std::string_view flag;
  std::string_view unit;
  std::string_view help;
  /// Takes a number from 1 to `most`.
  void (*set)(Budgets& budgets, std::int64_t number);
  /// Far beyond any machine, and low enough that the engine's sums of budgets cannot overflow.
  std::int64_t most = 1'000'000'000'000'000;
};

inline constexpr auto budget_options = std::to_array<BudgetOption>({
    {"--max-instructions", "N", "Lua instructions in one card",
     [](Budgets& budgets, std::int64_t number) { budgets.instructions = number; }},
    {"--max-memory", "MIB", "memory of Lua, and of the world's long lists and texts",
     [](Budgets& budgets, std::int64_t number) {
       budgets.memory = static_cast<std::size_t>(number) << 20U;
     },
     1'000'000'000},
    {"--max-depth", "N", "effects in one chain of causes",
     [](Budgets& budgets, std::int64_t number) {
       budgets.depth = static_cast<std::size_t>(number);
     }},
    {"--max-step-size", "N", "rule firings, and changes, in one step",
     [](Budgets& budgets, std::int64_t number) {
       budgets.step_size = static_cast<std::size_t>(number);
     }},
    {"--max-world-size", "N", "stats in the world, and changes in one turn",
     [](Budgets& budgets, std::int64_t number) {
       budgets.world_size = static_cast<std::size_t>(number);
     }},
    {"--max-seconds", "N", "processor time of one card, beyond its counted work",
     [](Budgets& budgets, std::int64_t number) { budgets.seconds = number; }},
});

}  // namespace elsewhen
