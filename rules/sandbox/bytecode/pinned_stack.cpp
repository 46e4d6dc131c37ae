#include "pinned_stack.h"

#include <array>
#include <cstdint>
#include <cstring>

#include "instructions.h"

namespace elsewhen::sandbox {
namespace {

/// Lua 5.4.4's own record of a frame, to which `lua_Debug::i_ci` points. Its API names a `__concat`
/// only until that makes a tail call, and takes as long to find each frame as that frame is deep.
struct CallInfo544 {
  const void* function;
  const void* top;
  const void* previous;
  const void* next;
  const Instruction* next_instruction;  ///< Only for a Lua function.
  std::array<std::intptr_t, 2> rest_of_union;
  int second_union;
  short results;
  unsigned short status;
};

}  // namespace

bool is_stack_pinned(lua_State* lua) {
  constexpr bool has_the_fault = LUA_VERSION_RELEASE_NUM <= 50404;
  constexpr unsigned is_native = 1U << 1U;
  constexpr unsigned is_in_hook = 1U << 3U;  // Its instruction has not begun then.
  lua_Debug innermost{};
  if (!has_the_fault || lua_getstack(lua, 0, &innermost) == 0) {
    return false;
  }
  CallInfo544 frame{};
  for (const void* record = innermost.i_ci; record != nullptr; record = frame.previous) {
    std::memcpy(&frame, record, sizeof frame);
    if ((frame.status & (is_native | is_in_hook)) == 0 &&
        opcode_of(frame.next_instruction[-1]) == Opcode::concatenate) {
      return true;
    }
  }
  return false;
}

}  // namespace elsewhen::sandbox
