#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/game.h"

namespace elsewhen {

/// Runs an expression or statements of Lua in a sandbox of their own, with the scene as the global
/// `world`, and returns their results as text. An Error's place is `name:LINE`.
std::vector<std::string> run_snippet(const std::string& name, std::string_view code, Scene& scene,
                                     const GameHost& host);

}  // namespace elsewhen
