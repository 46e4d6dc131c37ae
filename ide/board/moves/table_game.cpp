#include "ide/table_game.h"

#include <algorithm>

namespace elsewhen::ide {

bool is_played_at_a_table(const GameInfo& game) {
  const auto has_steps = [](const auto& move) { return !move.second.steps.empty(); };
  return !game.look.resources().empty() || !game.look.end_turn().empty() || game.clock ||
         std::ranges::any_of(game.moves, has_steps);
}

}  // namespace elsewhen::ide
