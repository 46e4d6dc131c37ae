#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "elsewhen/budget_options.h"

#include "command.h"

/// The flags that no command declares for itself.

namespace elsewhen::cli {

inline constexpr Flag json_flag{"--json", "", "print the results as one JSON document"};
inline constexpr Flag help_flag{
    .name = "--help", .value = "", .help = "show this page", .alias = "-h"};

inline constexpr auto budget_flags = [] {
  std::array<Flag, budget_options.size()> flags{};
  std::ranges::transform(budget_options, flags.begin(), [](const BudgetOption& option) {
    return Flag{option.flag, option.unit, option.help};
  });
  return flags;
}();

/// All that the command takes: its own, and those above.
inline std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags = command.flags;
  if (command.runs_cards) {
    flags.insert(flags.end(), budget_flags.begin(), budget_flags.end());
  }
  flags.insert(flags.end(), {json_flag, help_flag});
  return flags;
}

}  // namespace elsewhen::cli
