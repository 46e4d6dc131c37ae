#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "arguments.h"
#include "console/console.h"

namespace elsewhen::cli {

enum class Exit : std::uint8_t {
  done = 0,
  no = 1,       ///< The answer is no: an illegal move, a divergence, a failing card.
  refused = 2,  ///< Bad usage, or a file that cannot be read or written.
  stopped = 130,
};

/// A word of the command line that is no flag.
struct Operand {
  enum class Count : std::uint8_t { one, at_most_one, one_or_more };

  std::string_view name;
  Count count = Count::one;
};

struct Flag {
  std::string_view name;
  std::string_view value;  ///< What the help calls its value. Empty if it takes none.
  std::string_view help;
  bool repeats = false;      ///< Whether it may be given more than once.
  std::string_view alias{};  ///< Such as `-o`. The help shows it only if it is one letter.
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

}  // namespace elsewhen::cli
