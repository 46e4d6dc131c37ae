#include "libraries.h"

#include <array>

#include "runtime/raising.h"

namespace elsewhen::sandbox {
namespace {

/// The stock base functions that stay, some only to be wrapped. All others are dropped or replaced.
constexpr std::array stock_globals = {"_VERSION", "assert", "error",   "ipairs",
                                      "rawequal", "select", "tonumber"};

int refuse_random(lua_State* lua) {
  fail(lua, "math.random is not available here, as there are no dice to draw from");
}

int refuse_seed(lua_State* lua) {
  raise_exception(lua, Error(ErrorKind::card_failed, "math.randomseed is not available in a game",
                             {.advice = "The seed of the match decides every draw."}));
}

void adapt_math_library(lua_State* lua) {
  const lua_CFunction random = interpreter_of(lua).host.random;
  set_function(lua, "random", random != nullptr ? random : refuse_random);
  set_function(lua, "randomseed", refuse_seed);
}

void push_stock_library(lua_State* lua, lua_CFunction open) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
}

/// With the table of globals on top of the stack.
void add_library(lua_State* lua, const char* name, lua_CFunction open, void (*adapt)(lua_State*)) {
  push_stock_library(lua, open);
  adapt(lua);
  push_registered(lua, interpreter_of(lua).modules);
  lua_pushvalue(lua, -2);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
  lua_setfield(lua, -2, name);
}

}  // namespace

void open_libraries(Interpreter& interpreter) {
  lua_State* lua = interpreter.lua;
  push_stock_library(lua, luaopen_base);
  lua_newtable(lua);
  for (const char* name : stock_globals) {
    lua_getfield(lua, -2, name);
    lua_setfield(lua, -2, name);
  }
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, LUA_GNAME);
  adapt_base_library(lua);
  add_library(lua, LUA_MATHLIBNAME, luaopen_math, adapt_math_library);
  add_library(lua, LUA_STRLIBNAME, luaopen_string, adapt_string_library);
  add_library(lua, LUA_TABLIBNAME, luaopen_table, adapt_table_library);
  add_library(lua, LUA_UTF8LIBNAME, luaopen_utf8, adapt_utf8_library);
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  lua_pop(lua, 1);
}

}  // namespace elsewhen::sandbox
