#pragma once

#include <cstdint>

/// Random matches of connect four with no engine. Each move lists the columns with room, draws one,
/// drops a disc, and looks for four in a row through it.

namespace elsewhen::bench {

struct Tally {
  std::int64_t moves = 0;
  std::int64_t first_player_wins = 0;
};

/// In Lua tables, on a stock interpreter with no budget.
Tally play_in_bare_lua(int matches);

/// In C++ arrays.
Tally play_in_plain_cpp(int matches);

}  // namespace elsewhen::bench
