#include "failures.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/tracer.h"

#include "meter.h"
#include "printing.h"

namespace elsewhen::sandbox {
namespace {

constexpr std::array<std::string_view, 10> withheld_globals = {
    "collectgarbage", "coroutine", "debug", "dofile",  "io",
    "load",           "loadfile",  "os",    "package", "warn"};

/// A path as Lua's own messages have it, which keep only the end of a long one.
std::string shortened(const std::string& path) {
  constexpr std::size_t room = LUA_IDSIZE - 1;
  const std::string dots = "...";
  return path.size() <= room ? path : dots + path.substr(path.size() - (room - dots.size()));
}

/// Takes `path:line: ` off the front of a message, and returns the place.
std::optional<std::string> take_place_in(const std::string& path, std::string_view& message) {
  const std::string prefix = shortened(path) + ':';
  if (!message.starts_with(prefix)) {
    return std::nullopt;
  }
  const std::string_view rest = message.substr(prefix.size());
  const std::size_t digits = rest.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos || !rest.substr(digits).starts_with(": ")) {
    return std::nullopt;
  }
  message = rest.substr(digits + 2);
  return fmt::format("{}:{}", path, rest.substr(0, digits));
}

std::optional<std::string> take_place(const Interpreter& interpreter, const std::string& likely,
                                      std::string_view& message) {
  // Two long paths may end alike, so the likely one goes first.
  if (!likely.empty()) {
    if (auto place = take_place_in(likely.substr(0, likely.rfind(':')), message)) {
      return place;
    }
  }
  for (const std::string& path : interpreter.script_paths) {
    if (auto place = take_place_in(path, message)) {
      return place;
    }
  }
  return std::nullopt;
}

/// The name of stock Lua's that the script missed, if that is what the message is about.
std::optional<std::string_view> missed_name(std::string_view message) {
  if (!message.starts_with("attempt to ")) {
    return std::nullopt;
  }
  for (const std::string_view name : withheld_globals) {
    if (message.ends_with(fmt::format(" a nil value (global '{}')", name))) {
      return name;
    }
  }
  return std::nullopt;
}

Error explained(std::string_view message, std::string where) {
  std::string cause(message);
  std::string advice;
  if (const auto name = missed_name(message)) {
    cause = fmt::format("'{}' is not available in a game", *name);
    advice = "A script has math, string, table, utf8 and require.";
  } else if (message == "attempt to call a nil value (field 'dump')") {
    advice = "If this is string.dump, it is not available in a game.";
  } else if (message.starts_with("stack overflow") || message.starts_with("C stack overflow")) {
    cause = "stack overflow: calls are nested too deeply";
    advice = "Look for a function that calls itself without end.";
  } else if (message.find(" near '<\\") != std::string_view::npos ||
             message == "unexpected symbol") {
    advice =
        "Outside strings and comments, Lua takes only plain ASCII. Look on this line for a "
        "no-break space, a curly quote, a long dash, an accent or a character that does not show.";
  } else if (message.empty()) {
    cause = "the script raised an error with an empty message";
  }
  return {ErrorKind::card_failed,
          std::move(cause),
          {.where = std::move(where), .advice = std::move(advice)}};
}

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
    Sandbox::push_contents(lua, 1);
    if (push_raw_field(lua, -1, "message") == LUA_TSTRING) {
      return std::string(string_at(lua, -1));
    }
  }
  return fmt::format("the script raised an error with a {} in place of a message",
                     lua_typename(lua, type));
}

Error placed(lua_State* lua, const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error == nullptr) {
    return {ErrorKind::card_failed, failure.what(), {.where = running_place(lua)}};
  }
  if (!error->where().empty()) {
    return *error;
  }
  const bool hidden = error->kind() == ErrorKind::hidden_state;
  return {hidden ? ErrorKind::hidden_state : ErrorKind::card_failed,
          error->cause(),
          {.where = running_place(lua), .advice = error->advice()}};
}

}  // namespace

std::string running_place(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0) {
      const std::string_view source(frame.source, frame.srclen);
      return fmt::format("{}:{}", source.substr(1), frame.currentline);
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
  const Error error = placed(lua, failure);
  // A script that caught a failure of the file would record what no replay could give.
  const bool is_beyond_catching = error.kind() == ErrorKind::hidden_state ||
                                  error.kind() == ErrorKind::storage ||
                                  error.kind() == ErrorKind::damaged;
  if (is_beyond_catching && !interpreter.violation) {
    interpreter.violation = error;
  }
  interpreter.raised = RaisedError{.text = error.what(), .error = error};
  luaL_checkstack(lua, 1, nullptr);
  lua_pushstring(lua, error.what());
  raise_top(lua);
}

Error error_from_message(const Interpreter& interpreter, std::string_view message,
                         const std::string& fallback) {
  std::string where = fallback;
  // An error that was caught and raised again has several places. The last is where it began.
  while (true) {
    if (interpreter.raised && interpreter.raised->text == message) {
      return interpreter.raised->error;
    }
    std::optional<std::string> place = take_place(interpreter, fallback, message);
    if (!place) {
      return explained(message, std::move(where));
    }
    where = std::move(*place);
  }
}

int record_failure(lua_State* lua) {
  Interpreter& interpreter = interpreter_of(lua);
  // Hooks are off while the error of the count hook is handled, so no script may run then.
  if (!interpreter.exhaustion) {
    constexpr std::size_t longest = 65'536;
    const std::string message = message_of_value(lua).substr(0, longest);
    *interpreter.failure =
        std::make_unique<Error>(error_from_message(interpreter, message, running_place(lua)));
  }
  lua_settop(lua, 1);
  if (interpreter.tracer != nullptr &&
      interpreter.tracer->on_failure(interpreter.exhaustion
                                         ? *interpreter.exhaustion
                                         : **interpreter.failure) == Tracer::Verdict::stop) {
    order_stop(interpreter);
  }
  return 1;
}

bool is_withheld(std::string_view name) {
  return std::ranges::find(withheld_globals, name) != withheld_globals.end();
}

}  // namespace elsewhen::sandbox
