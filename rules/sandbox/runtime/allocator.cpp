#include "allocator.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "bytecode/pinned_stack.h"
#include "meter.h"
#include "raising.h"

namespace elsewhen::sandbox {
namespace {

/// Shorter strings may be interned, so whether one is allocated depends on earlier calls.
constexpr std::size_t long_string = 128;

/// Of one value on Lua's stack, in bytes.
constexpr std::size_t slot_size = 16;

/// As charge(), for the allocator, which may not raise an error.
void charge_later(Interpreter& interpreter, std::int64_t instructions) {
  if (instructions <= interpreter.instructions_left) {
    interpreter.instructions_left -= instructions;
  } else {
    halt(interpreter);
  }
}

/// One instruction can make a table, a closure or a string of any length.
void charge_for_object(Interpreter& interpreter, std::size_t type, std::size_t size) {
  if (type == LUA_TTABLE || type == LUA_TFUNCTION) {
    charge_later(interpreter, cost::object);
  } else if (type == LUA_TSTRING && size > long_string) {
    charge_later(interpreter, cost::bulk(size));
  }
}

/// Growing a table or joining strings may take long, and make the next instructions slow too.
void note_huge_block(Interpreter& interpreter, std::size_t type, std::size_t size) {
  if (type == LUA_TSTRING) {
    interpreter.longest_string = std::max(interpreter.longest_string, size);
  }
  if (interpreter.depth == 0) {
    return;
  }
  look_at_time(interpreter);
  // A script makes such a string at the same step on every run, so it is charged the same.
  if (type == LUA_TSTRING && interpreter.instructions_left >= 0) {
    start_batch(interpreter);
  }
}

bool fits(const Interpreter& interpreter, std::size_t more) {
  const std::size_t budget = interpreter.budgets.memory;
  return more <= budget && interpreter.memory_used <= budget - more;
}

bool is_second_try(const Interpreter& interpreter, const void* block, std::size_t size) {
  const std::optional<Refusal>& refusal = interpreter.refusal;
  return refusal && refusal->block == block && refusal->size == size;
}

/// Later releases of Lua leave the frames unreadable while they resize the stack.
bool can_read_frames(const void* block, std::size_t size) {
  constexpr std::size_t largest_stack = std::size_t{17} * LUAI_MAXSTACK;
  constexpr bool frames_stay_readable = LUA_VERSION_RELEASE_NUM <= 50404;
  return block == nullptr || size > largest_stack || frames_stay_readable;
}

void refuse(Interpreter& interpreter, const void* block, std::size_t size) {
  if (is_second_try(interpreter, block, size)) {
    settle_refusal(interpreter);
    return;
  }
  std::string where = can_read_frames(block, size) ? running_line(interpreter.lua) : "";
  interpreter.refusal = Refusal{.block = block, .size = size, .where = std::move(where)};
  // A script that lives just below the budget would otherwise collect garbage without end.
  charge_later(interpreter, cost::bulk(interpreter.memory_used));
}

/// The stack keeps room for twice the spare slots, and moves to a new block of at least twice the
/// room that it uses. A list or buffer that is made that large at one go looks the same.
bool could_be_new_stack(const void* block, std::size_t type, std::size_t size) {
  return block == nullptr && type == 0 && size % slot_size == 0 &&
         size >= slot_size * 4 * spare_slots;
}

/// Lua does without a smaller stack, and for want of a larger one raises its error about memory.
void keep_stack_in_place(Interpreter& interpreter) {
  interpreter.pinned_at = running_line(interpreter.lua);
  if (!std::exchange(interpreter.has_allocated_since_pin, false)) {
    // This is its second try, for which it has collected all garbage.
    charge_later(interpreter, cost::bulk(interpreter.memory_used));
  }
}

bool has_failed_for_pinned_stack(const Interpreter& interpreter) {
  return interpreter.pinned_at && lua_type(interpreter.lua, -1) == LUA_TSTRING &&
         string_at(interpreter.lua, -1) == "not enough memory";
}

}  // namespace

void* allocate(void* owner, void* block, std::size_t old_size, std::size_t new_size) {
  Interpreter& interpreter = *static_cast<Interpreter*>(owner);
  // For a new block, Lua passes the type of the object in place of a size.
  const std::size_t held = block == nullptr ? 0 : old_size;
  if (new_size == 0) {
    interpreter.blocks.free(block, held);
    interpreter.memory_used -= held;
    return nullptr;
  }
  const bool metered = interpreter.depth > 0 && new_size > held;
  if (metered && could_be_new_stack(block, old_size, new_size) &&
      is_stack_pinned(interpreter.lua)) {
    keep_stack_in_place(interpreter);
    return nullptr;
  }
  void* resized = nullptr;
  if (!metered || fits(interpreter, new_size - held)) {
    resized = interpreter.blocks.resize(block, new_size);
  }
  if (resized == nullptr) {
    if (metered) {
      refuse(interpreter, block, new_size);
    }
    return nullptr;
  }
  interpreter.memory_used += new_size - held;
  interpreter.has_allocated_since_pin = true;
  if (interpreter.refusal && interpreter.refusal->size == new_size) {
    interpreter.refusal.reset();
  }
  if (metered && block == nullptr) {
    charge_for_object(interpreter, old_size, new_size);
  }
  if (new_size > huge_block && block == nullptr) {
    note_huge_block(interpreter, old_size, new_size);
  }
  return resized;
}

void settle_refusal(Interpreter& interpreter) {
  if (!interpreter.refusal && !interpreter.exhaustion && has_failed_for_pinned_stack(interpreter)) {
    interpreter.exhaustion =
        Error(ErrorKind::card_failed, "stack overflow: a `__concat` needs too much room",
              {.where = interpreter.pinned_at.value(),
               .advice = "Do this work in a function of its own, outside the `..`."});
    halt(interpreter);
  }
  if (!interpreter.refusal || interpreter.exhaustion) {
    return;
  }
  interpreter.exhaustion = Error(
      ErrorKind::card_failed,
      fmt::format("the script needs more than its budget of {} bytes of memory",
                  interpreter.budgets.memory),
      over_budget("Look for a table or string that grows without end", interpreter.refusal->where));
  halt(interpreter);
}

void make_room(lua_State* lua, std::size_t bytes) {
  const Interpreter& interpreter = interpreter_of(lua);
  // The buffer, and the string that is made of it.
  if (bytes <= interpreter.budgets.memory / 2 && !fits(interpreter, 2 * bytes)) {
    charge(lua, cost::bulk(interpreter.memory_used));
    lua_gc(lua, LUA_GCCOLLECT);
  }
}

void append(luaL_Buffer& buffer, std::string_view text) {
  charge(buffer.L, 1 + cost::bulk(text.size()));
  if (text.size() > buffer.size - buffer.n) {
    make_room(buffer.L, std::max(buffer.size, text.size()));
  }
  luaL_addlstring(&buffer, text.data(), text.size());
}

}  // namespace elsewhen::sandbox
