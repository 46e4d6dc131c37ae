#pragma once

#include <lua.hpp>

namespace elsewhen::sandbox {

/// Whether a `..` is under way in any frame, in a release of Lua that would go on with a pointer
/// into freed memory if the stack moved now. The allocator may ask.
bool is_stack_pinned(lua_State* lua);

}  // namespace elsewhen::sandbox
