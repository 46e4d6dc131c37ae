#pragma once

#include <cstddef>
#include <string_view>

#include "interpreter.h"

/// The budget of memory.
namespace elsewhen::sandbox {

/// The `lua_Alloc` of a sandbox, whose `owner` is the Interpreter.
void* allocate(void* owner, void* block, std::size_t old_size, std::size_t new_size);

/// After a protected call has failed, with its error on top of the stack: if that was for want of
/// memory, the budget is spent.
void settle_refusal(Interpreter& interpreter);

/// Lua's string buffers ask for memory without collecting garbage first. This collects it if a
/// buffer of that size would not fit otherwise.
void make_room(lua_State* lua, std::size_t bytes);

/// Adds to a buffer, and counts the work.
void append(luaL_Buffer& buffer, std::string_view text);

}  // namespace elsewhen::sandbox
