#pragma once

#include <optional>
#include <vector>

#include <lua.hpp>

namespace elsewhen::sandbox {

struct UpvalueAssignment {
  int upvalue = 0;  ///< Counted from 1, as by `lua_getupvalue`.
  int line = 0;     ///< Where the function that assigns it begins.
};

/// The upvalues of the Lua function on top of the stack that it, or a function that it makes, has
/// code to assign. Lua's API does not tell, so this reads the function's bytecode.
std::vector<UpvalueAssignment> upvalue_assignments(lua_State* lua);

/// Whether a `..` is under way in any frame, in a release of Lua that would go on with a pointer
/// into freed memory if the stack moved now. The allocator may ask.
bool is_stack_pinned(lua_State* lua);

/// To name what failed in `a.b.c`, Lua before 5.4.7 calls itself for each link, and reads the whole
/// function each time.
inline constexpr int longest_chain = 1'000;

/// What Lua could not safely run.
struct Defects {
  std::optional<int> line_of_long_chain;
  /// Whether the compiler has made one of the mistakes that mend_code() corrects.
  bool is_miscompiled = false;
};

/// Of the Lua function on top of the stack, and all within it.
Defects find_defects(lua_State* lua);

/// Replaces the chunk on top of the stack by one without these mistakes of older compilers. Returns
/// false if there is no memory for it, and then an error takes its place.
///
/// - Before 5.4.5, a `for … in` that has a `break` and a closure leaves its fourth value unclosed.
///   The next `<close>` variable then writes outside the stack.
/// - Before 5.4.8, `t[a < b]` with an upvalue `t` jumps over the loading of `t`.
bool mend_code(lua_State* lua);

}  // namespace elsewhen::sandbox
