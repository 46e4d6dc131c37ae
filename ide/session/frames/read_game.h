#pragma once

#include <string>
#include <vector>

#include "elsewhen/match.h"

#include "ide/frame.h"
#include "ide/problems.h"

namespace elsewhen::ide {

/// Loads one version of a match's rules, and so runs their code. If they fail, that is added to
/// `problems`, and the game is not playable.
GameInfo read_game(RuleShelf& shelf, const std::string& version, std::vector<Problem>& problems);

}  // namespace elsewhen::ide
