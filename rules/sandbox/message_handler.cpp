#include "message_handler.h"

#include <memory>
#include <string>

#include <fmt/core.h>

#include "elsewhen/tracer.h"

#include "library/value_text.h"
#include "runtime/error_messages.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "tables/sealed_tables.h"

namespace elsewhen::sandbox {
namespace {

int text_of_argument(lua_State* lua) {
  push_text(lua, 1);
  return 1;
}

/// What `error(value)` has to say, for the value at index 1.
std::string message_of_value(lua_State* lua) {
  const int type = lua_type(lua, 1);
  if (type == LUA_TSTRING) {
    return std::string(string_at(lua, 1));
  }
  if (type == LUA_TNIL) {
    return "the script raised an error without a message";
  }
  if (type == LUA_TNUMBER || luaL_getmetafield(lua, 1, "__tostring") != LUA_TNIL) {
    lua_pushcfunction(lua, text_of_argument);
    lua_pushvalue(lua, 1);
    if (lua_pcall(lua, 1, 1, 0) == LUA_OK) {
      return std::string(string_at(lua, -1));
    }
  }
  if (type == LUA_TTABLE) {
    luaL_checkstack(lua, 2, nullptr);
    push_contents(lua, 1);
    if (push_raw_field(lua, -1, "message") == LUA_TSTRING) {
      return std::string(string_at(lua, -1));
    }
  }
  return fmt::format("the script raised an error with a {} in place of a message",
                     lua_typename(lua, type));
}

}  // namespace

int record_failure(lua_State* lua) {
  Interpreter& interpreter = interpreter_of(lua);
  // Hooks are off while the error of the count hook is handled, so no script may run then.
  if (!interpreter.exhaustion) {
    constexpr std::size_t longest = 65'536;
    const std::string message = message_of_value(lua).substr(0, longest);
    *interpreter.failure =
        std::make_unique<Error>(error_from_message(interpreter, message, running_line(lua)));
  }
  lua_settop(lua, 1);
  if (interpreter.tracer != nullptr) {
    const Error& failure = interpreter.exhaustion ? *interpreter.exhaustion : **interpreter.failure;
    if (interpreter.tracer->on_failure(failure) == Tracer::Verdict::stop) {
      order_stop(interpreter);
    }
  }
  return 1;
}

}  // namespace elsewhen::sandbox
