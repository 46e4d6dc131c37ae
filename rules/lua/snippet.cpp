#include "elsewhen/snippet.h"

#include "elsewhen/text_file.h"

#include "lua/binding/binding.h"
#include "lua/methods/world_methods.h"

namespace elsewhen {
namespace {

std::string text_at(Binding& binding, int index) {
  lua_State* lua = binding.lua();
  const int top = lua_gettop(lua);
  try {
    return to_label(binding.value_at(index));
  } catch (const Error&) {
    lua_settop(lua, top);  // No stat could hold it, but Lua can still name it.
  }
  if (lua_isstring(lua, index) == 0) {
    return luaL_typename(lua, index);
  }
  std::size_t size = 0;
  const char* bytes = lua_tolstring(lua, index, &size);
  return decode_text({bytes, size});
}

/// Calls a function, and adds its results to a list. Writing them out counts against the budget.
int call_and_show(lua_State* lua) {
  auto& results = *static_cast<std::vector<std::string>*>(lua_touserdata(lua, 1));
  lua_call(lua, 0, LUA_MULTRET);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  for (int index = 2; index <= lua_gettop(lua); ++index) {
    results.push_back(text_at(Binding::of(lua), index));
    Sandbox::charge(lua, std::ssize(results.back()));
  }
  return 0;
}

}  // namespace

std::vector<std::string> run_snippet(const std::string& name, std::string_view code, Scene& scene,
                                     const GameHost& host) {
  Binding binding(
      host.budgets,
      {.print = host.print, .random = guarded<math_random>, .should_stop = host.should_stop},
      add_world_methods);
  lua_State* lua = binding.lua();
  const Binding::Visit visit(binding, &scene);
  binding.push_world();
  lua_setglobal(lua, "world");

  std::vector<std::string> results;
  lua_pushcfunction(lua, guarded<call_and_show>);
  lua_pushlightuserdata(lua, &results);
  try {
    binding.sandbox().compile({name, "return " + std::string(code)});
  } catch (const Error&) {
    binding.sandbox().compile({name, std::string(code)});
  }
  binding.sandbox().call(2, 0);
  return results;
}

}  // namespace elsewhen
