#include "modules.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "bytecode.h"
#include "failures.h"
#include "meter.h"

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

/// Marks a module as being loaded, for as long as it lives.
class BeingLoaded {
public:
  BeingLoaded(std::vector<std::string>& chain, const std::string& module) : chain_(&chain) {
    if (const auto first = std::ranges::find(chain, module); first != chain.end()) {
      std::string circle;
      for (auto link = first; link != chain.end(); ++link) {
        circle += *link + " -> ";
      }
      throw Error(ErrorKind::bad_input,
                  fmt::format("modules require each other in a circle: {}{}", circle, module),
                  {.advice = "Move what they share to a module of its own."});
    }
    chain.push_back(module);
  }
  ~BeingLoaded() { chain_->pop_back(); }
  BeingLoaded(const BeingLoaded&) = delete;
  BeingLoaded& operator=(const BeingLoaded&) = delete;

private:
  std::vector<std::string>* chain_;
};

const Script& find_script(Interpreter& interpreter, const std::string& module) {
  auto found = interpreter.found_modules.find(module);
  if (found == interpreter.found_modules.end()) {
    const auto& find_module = interpreter.host.find_module;
    found =
        interpreter.found_modules.emplace(module, find_module ? find_module(module) : std::nullopt)
            .first;
  }
  if (const std::optional<Script>& script = found->second) {
    return *script;
  }
  if (is_withheld(module)) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not available in a game", module));
  }
  throw Error(ErrorKind::bad_input, fmt::format("there is no module '{}'", module));
}

}  // namespace

void push_compiled(Interpreter& interpreter, const Script& script) {
  const std::string_view source = source_of(script.text);
  const std::string first_line = script.path + ":1";
  if (source.starts_with(LUA_SIGNATURE)) {
    throw Error(ErrorKind::bad_input, "compiled Lua is not available in a game",
                {.where = first_line, .advice = "Use the source text."});
  }
  constexpr std::size_t most_mebibytes = 16;
  if (source.size() > most_mebibytes << 20U) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a script may have at most {} MiB", most_mebibytes), {script.path});
  }
  if (std::ranges::find(interpreter.script_paths, script.path) == interpreter.script_paths.end()) {
    interpreter.script_paths.push_back(script.path);
  }
  interpreter.script_texts[script.path] = std::make_shared<const std::string>(script.text);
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
    const Error error = error_from_message(interpreter, string_at(lua, -1), first_line);
    refuse(error.cause(), error.where(), error.advice());
  } else if (const std::optional<int> line = defects.line_of_long_chain) {
    refuse(fmt::format("at most {} fields may be read one from another", longest_chain),
           fmt::format("{}:{}", script.path, *line));
  }
}

int require_module(lua_State* lua) {
  Interpreter& interpreter = interpreter_of(lua);
  const std::string_view name = string_argument(lua, 1);
  lua_settop(lua, 1);
  push_registered(lua, interpreter.modules);
  lua_pushvalue(lua, 1);
  if (lua_rawget(lua, 2) != LUA_TNIL) {
    return 1;
  }
  // The host's answer for each name is kept, outside the memory budget.
  constexpr std::size_t longest_name = 255;
  luaL_argcheck(lua, name.size() <= longest_name, 1, "the name is too long");
  const std::string module(name);
  if (!interpreter.loading) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the module '{}' was not required while the game loaded", module),
                {.advice = "Require it at the top of the file."});
  }
  const BeingLoaded mark(interpreter.modules_being_loaded, module);
  charge(lua, cost::line);
  const Script& script = find_script(interpreter, module);
  charge(lua, static_cast<std::int64_t>(script.text.size()) * cost::element);
  check_time(lua);
  push_compiled(interpreter, script);
  lua_pushvalue(lua, 1);
  push_string(lua, script.path);
  lua_call(lua, 2, 1);
  if (lua_isnil(lua, -1)) {
    lua_pushboolean(lua, 1);
  }
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, 2);
  return 1;
}

}  // namespace elsewhen::sandbox
