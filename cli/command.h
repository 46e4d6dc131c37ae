#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "arguments.h"
#include "console.h"

namespace elsewhen::cli {

enum class Exit : std::uint8_t {
  done = 0,
  no = 1,       ///< The answer is no: an illegal move, a divergence, a failing card.
  refused = 2,  ///< Bad usage, or a file that cannot be read or written.
  stopped = 130,
};

struct Operand {
  enum class Count : std::uint8_t { one, at_most_one, one_or_more };

  std::string_view name;
  Count count = Count::one;
};

struct Flag {
  std::string_view name;
  std::string_view value;  ///< What the help calls its value. Empty if it takes none.
  std::string_view help;
  bool repeats = false;
  std::string_view alias{};
};

/// All that there is to know of a command: its parsing and its help both follow from this.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> forms;  ///< What may follow the name.
  std::string_view details;
  std::vector<Operand> operands;  ///< Only the last may have another count than one.
  std::vector<Flag> flags{};
  bool runs_cards = false;  ///< Whether it takes the budgets' flags.
  std::vector<std::string_view> examples;
  Exit (*perform)(const Arguments&, Console&);
};

Command init_command();
Command run_command();
Command moves_command();
Command play_command();
Command edit_command();
Command fork_command();
Command branch_command();
Command note_command();
Command show_command();
Command tree_command();
Command log_command();
Command diff_command();
Command why_command();
Command replay_command();
Command verify_command();
Command recover_command();
Command sql_command();
Command import_command();
Command export_command();
Command check_command();
Command test_command();
Command perft_command();
Command review_command();
Command balance_command();
Command merge_command();
Command host_command();
Command join_command();
Command library_command();

}  // namespace elsewhen::cli
