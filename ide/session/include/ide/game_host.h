#pragma once

#include <functional>

#include "elsewhen/game.h"

namespace elsewhen::ide {

/// For all games of this run of the program. Call it while no match is open.
void use_budgets(const Budgets& budgets);

/// What every game is loaded with: those budgets, and a way to stop it. Any thread may ask.
GameHost game_host(std::function<bool()> should_stop = {});

}  // namespace elsewhen::ide
