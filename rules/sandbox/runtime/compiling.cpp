#include "compiling.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "bytecode/defects.h"
#include "bytecode/dump.h"
#include "error_messages.h"

namespace elsewhen::sandbox {
namespace {

/// Without a byte-order mark or a `#!` line, which Lua's own loader of files skips too.
std::string_view source_of(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  if (text.starts_with('#')) {
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  }
  return text;
}

void check_source(std::string_view source, const std::string& path) {
  if (source.starts_with(LUA_SIGNATURE)) {
    throw Error(ErrorKind::bad_input, "compiled Lua is not available in a game",
                {.where = path + ":1", .advice = "Use the source text."});
  }
  constexpr std::size_t most_mebibytes = 16;
  if (source.size() > most_mebibytes << 20U) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a script may have at most {} MiB", most_mebibytes), {path});
  }
}

void remember_script(Interpreter& interpreter, const Script& script) {
  if (std::ranges::find(interpreter.script_paths, script.path) == interpreter.script_paths.end()) {
    interpreter.script_paths.push_back(script.path);
  }
  interpreter.script_texts[script.path] = std::make_shared<const std::string>(script.text);
}

/// Hands Lua's compiler a text in pieces, until the time is up. No hook runs in the compiler, and
/// its time grows with the square of a chain of `elseif` or `and`.
class Feed {
public:
  Feed(std::string_view text, const Budgets& budgets) : text_(text), budgets_(&budgets) {}

  static const char* read(lua_State* /*lua*/, void* self, std::size_t* size) {
    constexpr std::size_t piece = 1'024;
    Feed& feed = *static_cast<Feed*>(self);
    feed.is_cut_short_ =
        feed.is_cut_short_ || (feed.time_.is_due() && feed.time_.is_passed(*feed.budgets_, 0, 0));
    const std::string_view next = feed.text_.substr(feed.given_, feed.is_cut_short_ ? 0 : piece);
    feed.given_ += next.size();
    *size = next.size();
    return next.data();
  }

  bool is_cut_short() const { return is_cut_short_; }
  std::ptrdiff_t line() const { return 1 + std::ranges::count(text_.substr(0, given_), '\n'); }

private:
  std::string_view text_;
  const Budgets* budgets_;
  std::size_t given_ = 0;
  TimeLimit time_;
  bool is_cut_short_ = false;
};

}  // namespace

void push_compiled(Interpreter& interpreter, const Script& script) {
  const std::string_view source = source_of(script.text);
  check_source(source, script.path);
  remember_script(interpreter, script);
  lua_State* lua = interpreter.lua;
  const std::string name = '@' + script.path;
  Feed feed(source, interpreter.budgets);
  bool is_lua = lua_load(lua, Feed::read, &feed, name.c_str(), "t") == LUA_OK;
  const Defects defects = is_lua ? find_defects(lua) : Defects{};
  if (defects.is_miscompiled) {
    is_lua = mend_code(lua);
  }
  const auto refuse = [lua](const std::string& cause, const std::string& where,
                            const std::string& advice = "") {
    lua_pop(lua, 1);
    throw Error(ErrorKind::bad_input, cause, {where, advice});
  };
  if (feed.is_cut_short()) {
    refuse(fmt::format("compiling ran past the budget of {} s of processor time",
                       interpreter.budgets.seconds),
           fmt::format("{}:{}", script.path, feed.line()));
  } else if (!is_lua) {
    const Error error = error_from_message(interpreter, string_at(lua, -1), script.path + ":1");
    refuse(error.cause(), error.where(), error.advice());
  } else if (const std::optional<int> line = defects.line_of_long_chain) {
    refuse(fmt::format("at most {} fields may be read one from another", longest_chain),
           fmt::format("{}:{}", script.path, *line));
  }
}

}  // namespace elsewhen::sandbox
