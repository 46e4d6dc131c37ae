#include "modules.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "runtime/compiling.h"
#include "runtime/error_messages.h"
#include "runtime/meter.h"

namespace elsewhen::sandbox {
namespace {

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
