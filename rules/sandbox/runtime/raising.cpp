#include "raising.h"

#include <cstdlib>

#include <fmt/core.h>

#include "interpreter.h"

namespace elsewhen::sandbox {
namespace {

/// A fault of the game that names no line of its own is that of the line that is running.
Error with_line(lua_State* lua, const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error == nullptr) {
    return {ErrorKind::card_failed, failure.what(), {.where = running_line(lua)}};
  }
  if (!error->where().empty() || !is_fault_of_game(*error)) {
    return *error;
  }
  const bool hidden = error->kind() == ErrorKind::hidden_state;
  return error->retold(hidden ? ErrorKind::hidden_state : ErrorKind::card_failed, error->cause())
      .at(running_line(lua));
}

}  // namespace

std::string running_line(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0) {
      return fmt::format("{}:{}", script_path(frame), frame.currentline);
    }
  }
  return {};
}

void raise_top(lua_State* lua) {
  lua_error(lua);
  std::abort();  // Not reached, but lua_error() is not declared [[noreturn]].
}

void fail(lua_State* lua, std::string_view cause) {
  luaL_where(lua, 1);
  push_string(lua, cause);
  lua_concat(lua, 2);
  raise_top(lua);
}

void raise_exception(lua_State* lua, const std::exception& failure) {
  Interpreter& interpreter = interpreter_of(lua);
  const Error error = with_line(lua, failure);
  // A script that caught a stop, or a failure of the file, would record what no replay could give.
  const bool is_beyond_catching =
      error.kind() == ErrorKind::hidden_state || !is_fault_of_game(error);
  if (is_beyond_catching && !interpreter.violation) {
    interpreter.violation = error;
  }
  interpreter.raised = RaisedError{.text = error.what(), .error = error};
  luaL_checkstack(lua, 1, nullptr);
  lua_pushstring(lua, error.what());
  raise_top(lua);
}

}  // namespace elsewhen::sandbox
