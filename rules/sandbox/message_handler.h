#pragma once

#include <lua.hpp>

namespace elsewhen::sandbox {

/// The message handler of the host's calls. It fills in Interpreter::failure while the frames that
/// failed can still be seen.
int record_failure(lua_State* lua);

}  // namespace elsewhen::sandbox
