#include "error_messages.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <fmt/core.h>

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

/// Takes `path:line: ` off the front of a message, and returns `path:line`.
std::optional<std::string> take_line_in(const std::string& path, std::string_view& message) {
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

std::optional<std::string> take_line(const Interpreter& interpreter, const std::string& likely,
                                     std::string_view& message) {
  // Two long paths may end alike, so the likely one goes first.
  if (!likely.empty()) {
    if (auto line = take_line_in(likely.substr(0, likely.rfind(':')), message)) {
      return line;
    }
  }
  for (const std::string& path : interpreter.script_paths) {
    if (auto line = take_line_in(path, message)) {
      return line;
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
  return {ErrorKind::card_failed, cause, {.where = std::move(where), .advice = std::move(advice)}};
}

}  // namespace

Error error_from_message(const Interpreter& interpreter, std::string_view message,
                         const std::string& fallback) {
  std::string where = fallback;
  // An error that was caught and raised again has several lines. The last is where it began.
  while (true) {
    if (interpreter.raised && interpreter.raised->text == message) {
      return interpreter.raised->error;
    }
    std::optional<std::string> line = take_line(interpreter, fallback, message);
    if (!line) {
      return explained(message, std::move(where));
    }
    where = std::move(*line);
  }
}

bool is_withheld(std::string_view name) {
  return std::ranges::find(withheld_globals, name) != withheld_globals.end();
}

}  // namespace elsewhen::sandbox
