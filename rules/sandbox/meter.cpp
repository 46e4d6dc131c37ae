#include "meter.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/runaway.h"
#include "elsewhen/tracer.h"

#include "bytecode.h"
#include "failures.h"

namespace elsewhen::sandbox {
namespace {

/// Instructions are charged this many at a time.
constexpr int batch = 500;

/// One instruction that compares two strings of this size may take milliseconds.
constexpr std::size_t huge_block = std::size_t{512} << 10U;

/// Shorter strings may be interned, so whether one is allocated depends on earlier calls.
constexpr std::size_t long_string = 128;

/// The stack cannot move during a `__concat`, which every entity has: see is_stack_pinned(). So it
/// is grown ahead of need.
constexpr int spare_slots = 8'000;
constexpr std::size_t slot_size = 16;

void on_hook(lua_State* lua, lua_Debug* event);

int wanted_events(const Interpreter& interpreter) {
  const bool is_traced = interpreter.tracer != nullptr && interpreter.tracer->is_watching();
  return is_traced ? LUA_MASKCOUNT | LUA_MASKLINE | LUA_MASKCALL : LUA_MASKCOUNT;
}

/// One instruction can read all of a string or table, so the larger they may be, the more often the
/// time is looked at. A stride divides the batch, and so has no bearing on what is charged.
int wanted_stride(const Interpreter& interpreter) {
  constexpr std::size_t room_for_huge_tables = std::size_t{128} << 20U;
  constexpr int factor = 5;
  int stride = interpreter.memory_used < room_for_huge_tables ? batch : batch / factor;
  if (interpreter.longest_string <= huge_block) [[likely]] {
    return stride;
  }
  while (stride > 1 &&
         interpreter.longest_string > huge_block * static_cast<std::size_t>(batch / stride)) {
    stride = std::max(stride / factor, 1);
  }
  return stride;
}

/// Starts a new batch. What has run of the last is never charged.
void set_hook(Interpreter& interpreter) {
  interpreter.stride = wanted_stride(interpreter);
  interpreter.uncharged = 0;
  lua_sethook(interpreter.lua, on_hook, wanted_events(interpreter), interpreter.stride);
}

/// From here on every instruction fails, so that not even a `__close` gets anything done.
void halt(Interpreter& interpreter) {
  interpreter.instructions_left = -1;
  if (lua_gethookcount(interpreter.lua) != 1) {
    lua_sethook(interpreter.lua, on_hook, LUA_MASKCOUNT, 1);
  }
}

/// Halts if the time is up. It raises no error, so the allocator may call it.
void look_at_time(Interpreter& interpreter) {
  if (!interpreter.time.is_due() || interpreter.instructions_left < 0) {
    return;
  }
  // Tracing takes this thread's time too, and the debugger's user can stop a loop.
  if (interpreter.tracer != nullptr && interpreter.tracer->is_watching()) {
    interpreter.time.restart();
    return;
  }
  const auto& size_of_task = interpreter.host.size_of_task;
  if (interpreter.time.is_passed(interpreter.budgets,
                                 interpreter.budgets.instructions - interpreter.instructions_left,
                                 size_of_task ? size_of_task() : 0)) {
    interpreter.is_out_of_time = true;
    halt(interpreter);
  }
}

void on_count(Interpreter& interpreter) {
  lua_State* lua = interpreter.lua;
  if (!interpreter.exhaustion && interpreter.host.should_stop && interpreter.host.should_stop()) {
    order_stop(interpreter);
  }
  check_time(lua);
  interpreter.uncharged += interpreter.stride;
  if (interpreter.uncharged < batch) {
    return;
  }
  if (interpreter.instructions_left < batch) {
    stop_exhausted(lua);
  }
  interpreter.instructions_left -= batch;
  interpreter.uncharged = 0;
  lua_checkstack(lua, spare_slots);
  if (interpreter.instructions_left >= 0 && (wanted_events(interpreter) != lua_gethookmask(lua) ||
                                             wanted_stride(interpreter) != interpreter.stride)) {
    set_hook(interpreter);
  }
}

void on_line(Interpreter& interpreter, lua_Debug& event) {
  lua_getinfo(interpreter.lua, "S", &event);
  const std::string_view path = std::string_view(event.source, event.srclen).substr(1);
  if (interpreter.tracer->on_line(path, event.currentline) == Tracer::Verdict::stop) {
    order_stop(interpreter);
    stop_exhausted(interpreter.lua);
  }
}

void on_hook(lua_State* lua, lua_Debug* event) {
  Interpreter& interpreter = interpreter_of(lua);
  if (event->event == LUA_HOOKCOUNT) {
    on_count(interpreter);
  } else if (event->event == LUA_HOOKLINE) {
    on_line(interpreter, *event);
  } else {
    interpreter.tracer->on_call(event->event == LUA_HOOKTAILCALL);
  }
}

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
    set_hook(interpreter);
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
  std::string where = can_read_frames(block, size) ? running_place(interpreter.lua) : "";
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
  interpreter.pinned_at = running_place(interpreter.lua);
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

void start_meter(Interpreter& interpreter) {
  interpreter.instructions_left = interpreter.budgets.instructions;
  interpreter.refusal.reset();
  interpreter.pinned_at.reset();
  interpreter.exhaustion.reset();
  interpreter.time.restart();
  interpreter.is_out_of_time = false;
  interpreter.longest_string = std::min(interpreter.longest_string, interpreter.memory_used);
  lua_checkstack(interpreter.lua,
                 2 * spare_slots);  // This room stays, so no collection shrinks it.
  set_hook(interpreter);
}

void order_stop(Interpreter& interpreter) {
  interpreter.exhaustion = Error(ErrorKind::stopped, "the script was stopped",
                                 {.where = running_place(interpreter.lua)});
  halt(interpreter);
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
  interpreter.exhaustion =
      Error(ErrorKind::card_failed,
            fmt::format("the script needs more than its budget of {} bytes of memory",
                        interpreter.budgets.memory),
            {.where = interpreter.refusal->where,
             .advice = or_raise_the_budget("Look for a table or string that grows without end")});
  halt(interpreter);
}

void stop_exhausted(lua_State* lua) {
  Interpreter& interpreter = interpreter_of(lua);
  if (!interpreter.exhaustion) {
    const Budgets& budgets = interpreter.budgets;
    const std::string budget = interpreter.is_out_of_time
                                   ? fmt::format("{} s of processor time", budgets.seconds)
                                   : fmt::format("{} instructions", budgets.instructions);
    interpreter.exhaustion =
        Error(ErrorKind::card_failed, "the script ran past its budget of " + budget,
              {.where = running_place(lua),
               .advice = or_raise_the_budget("Look for a loop that never ends")});
  }
  halt(interpreter);
  if (lua_checkstack(lua, 1) == 0) {
    lua_pop(lua, 1);  // A function's results may have taken all its room, and are lost anyway.
  }
  push_string(lua, interpreter.exhaustion->cause());
  raise_top(lua);
}

void check_time(lua_State* lua) {
  Interpreter& interpreter = interpreter_of(lua);
  if (interpreter.depth > 0) {
    look_at_time(interpreter);
    charge(lua, 0);
  }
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
