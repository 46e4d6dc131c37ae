#include "meter.h"

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/tracer.h"

#include "raising.h"

namespace elsewhen::sandbox {
namespace {

/// Instructions are charged this many at a time.
constexpr int batch = 500;

bool is_traced(const Interpreter& interpreter) {
  return interpreter.tracer != nullptr && interpreter.tracer->is_watching();
}

int wanted_events(const Interpreter& interpreter) {
  return is_traced(interpreter) ? LUA_MASKCOUNT | LUA_MASKLINE | LUA_MASKCALL : LUA_MASKCOUNT;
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
    start_batch(interpreter);
  }
}

void on_line(Interpreter& interpreter, lua_Debug& event) {
  lua_getinfo(interpreter.lua, "S", &event);
  if (interpreter.tracer->on_line(script_path(event), event.currentline) == Tracer::Verdict::stop) {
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

}  // namespace

void start_meter(Interpreter& interpreter) {
  interpreter.instructions_left = interpreter.budgets.instructions;
  interpreter.refusal.reset();
  interpreter.pinned_at.reset();
  interpreter.exhaustion.reset();
  interpreter.time.restart();
  interpreter.is_out_of_time = false;
  interpreter.longest_string = std::min(interpreter.longest_string, interpreter.memory_used);
  // This room stays, so no collection shrinks it.
  lua_checkstack(interpreter.lua, 2 * spare_slots);
  start_batch(interpreter);
}

void start_batch(Interpreter& interpreter) {
  interpreter.stride = wanted_stride(interpreter);
  interpreter.uncharged = 0;
  lua_sethook(interpreter.lua, on_hook, wanted_events(interpreter), interpreter.stride);
}

void halt(Interpreter& interpreter) {
  interpreter.instructions_left = -1;
  if (lua_gethookcount(interpreter.lua) != 1) {
    lua_sethook(interpreter.lua, on_hook, LUA_MASKCOUNT, 1);
  }
}

void look_at_time(Interpreter& interpreter) {
  if (!interpreter.time.is_due() || interpreter.instructions_left < 0) {
    return;
  }
  // Tracing takes this thread's time too, and the debugger's user can stop a loop.
  if (is_traced(interpreter)) {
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

void order_stop(Interpreter& interpreter) {
  interpreter.exhaustion =
      Error(ErrorKind::stopped, "the script was stopped", {.where = running_line(interpreter.lua)});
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
              over_budget("Look for a loop that never ends", running_line(lua)));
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

}  // namespace elsewhen::sandbox
