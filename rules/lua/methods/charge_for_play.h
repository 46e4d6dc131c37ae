#pragma once

#include <cstdint>

#include "elsewhen/sandbox.h"

namespace elsewhen {

/// For setting up a hypothetical, a move or a turn. The engine's own part in these is not counted,
/// and may be large, so it looks at the time too.
inline void charge_for_play(lua_State* lua) {
  constexpr std::int64_t instructions = 100;
  Sandbox::charge(lua, instructions);
  Sandbox::check_time(lua);
}

}  // namespace elsewhen
