#include <string_view>

#include "libraries.h"
#include "modules.h"
#include "runtime/allocator.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "tables/host_tables.h"
#include "tables/sealed_tables.h"
#include "tables/traversal.h"
#include "tables/weak_tables.h"
#include "value_text.h"
#include "wrapping.h"

namespace elsewhen::sandbox {
namespace {

/// Calls the function below the arguments on top of the stack, and returns whether it succeeded.
/// The errors that no script may catch go on.
bool try_call(lua_State* lua, int arguments, int results) {
  charge(lua, cost::element);
  const bool succeeded = lua_pcall(lua, arguments, results, 0) == LUA_OK;
  Interpreter& interpreter = interpreter_of(lua);
  if (!succeeded) {
    settle_refusal(interpreter);
    const bool overflowed =
        lua_type(lua, -1) == LUA_TSTRING && string_at(lua, -1).ends_with(": stack overflow");
    charge(lua, overflowed ? cost::overflow : cost::error);
    check_time(lua);  // Lua reads a function from its start to name what failed.
    if (interpreter.violation) {
      raise_top(lua);
    }
  }
  return succeeded;
}

int protected_call(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushboolean(lua, 1);
  lua_insert(lua, 1);
  if (!try_call(lua, lua_gettop(lua) - 2, LUA_MULTRET)) {
    lua_pushboolean(lua, 0);
    lua_replace(lua, 1);
  }
  return lua_gettop(lua);
}

/// The handler runs after the stack has unwound. Lua would run it where the error arose, which for
/// a spent budget is inside the count hook, and nothing is counted there.
int protected_call_with_handler(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  const int arguments = lua_gettop(lua) - 2;
  lua_pushboolean(lua, 1);
  lua_pushvalue(lua, 1);
  lua_rotate(lua, 3, 2);
  if (try_call(lua, arguments, LUA_MULTRET)) {
    return lua_gettop(lua) - 2;
  }
  lua_pushboolean(lua, 0);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -3);
  try_call(lua, 1, 1);
  return 2;
}

/// A closure over the names of the types, in the order of their tags.
int type_name(lua_State* lua) {
  luaL_checkany(lua, 1);
  const int type = lua_type(lua, 1);
  const bool passes_for_table = type == LUA_TUSERDATA && is_host_table(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(1 + (passes_for_table ? LUA_TTABLE : type)));
  return 1;
}

int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  charge(lua, cost::element);
  push_text(lua, 1);
  return 1;
}

int print_line(lua_State* lua) {
  const int count = lua_gettop(lua);
  luaL_Buffer line;
  luaL_buffinit(lua, &line);
  for (int i = 1; i <= count; ++i) {
    push_text(lua, i);
    lua_replace(lua, i);
    append(line, i > 1 ? "\t" : "");
    append(line, string_at(lua, i));
  }
  luaL_pushresult(&line);
  const std::string_view text = string_at(lua, -1);
  charge(lua, cost::line + (std::ssize(text) * cost::element));
  if (const auto& print = interpreter_of(lua).host.print) {
    print(text);
  }
  return 0;
}

int raw_get(lua_State* lua) {
  check_table(lua, 1);
  luaL_checkany(lua, 2);
  push_contents(lua, 1);
  lua_pushvalue(lua, 2);
  if (lua_istable(lua, 1)) {
    lua_rawget(lua, -2);
  } else {
    lua_gettable(lua, -2);
  }
  return 1;
}

int raw_set(lua_State* lua) {
  check_table(lua, 1);
  luaL_checkany(lua, 2);
  luaL_checkany(lua, 3);
  lua_settop(lua, 3);
  if (!lua_istable(lua, 1)) {
    lua_settable(lua, 1);
  } else if (is_sealed(lua, 1)) {
    write_sealed(lua);
  } else {
    lua_rawset(lua, 1);
  }
  lua_settop(lua, 1);
  return 1;
}

int raw_length(lua_State* lua) {
  if (is_host_table(lua, 1)) {
    lua_len(lua, 1);
    return 1;
  }
  luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1,
                   "table or string");
  push_contents(lua, 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
  return 1;
}

/// Pushes the metatable of the value at 1 as the script knows it, or nil.
void push_visible_metatable(lua_State* lua) {
  if (is_sealed(lua, 1)) {
    push_former_metatable(lua, 1);
    return;
  }
  if (lua_getmetatable(lua, 1) == 0) {
    lua_pushnil(lua);
    return;
  }
  push_registered(lua, interpreter_of(lua).owners);
  lua_pushvalue(lua, -2);
  if (lua_rawget(lua, -2) == LUA_TNIL) {
    lua_pop(lua, 2);
  }
}

int get_metatable(lua_State* lua) {
  luaL_checkany(lua, 1);
  charge(lua, cost::element);
  push_visible_metatable(lua);
  const int metatable = lua_gettop(lua);
  if (lua_istable(lua, metatable)) {
    push_contents(lua, metatable);
    if (push_raw_field(lua, -1, "__metatable") == LUA_TNIL) {
      lua_settop(lua, metatable);
    }
  }
  return 1;
}

int set_metatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_type(lua, 2) == LUA_TNIL || lua_istable(lua, 2), 2, "nil or table");
  lua_settop(lua, 2);
  charge(lua, cost::library_call);
  if (is_sealed(lua, 1)) {
    refuse_metatable(lua, 1);
  }
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
    fail(lua, "cannot change a protected metatable");
  }
  const bool sealed = push_contents(lua, 2);
  if (lua_istable(lua, 2)) {
    refuse_collector_fields(lua);
    if (!sealed) {
      note_metatable(lua, 2);
    }
  }
  lua_setmetatable(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

}  // namespace

void adapt_base_library(lua_State* lua) {
  set_function(lua, "getmetatable", get_metatable);
  set_function(lua, "next", guarded<ordered_next>);
  set_function(lua, "pairs", guarded<ordered_pairs>);
  set_function(lua, "pcall", protected_call);
  set_function(lua, "print", guarded<print_line>);
  set_function(lua, "rawget", raw_get);
  set_function(lua, "rawlen", raw_length);
  set_function(lua, "rawset", guarded<raw_set>);
  set_function(lua, "require", guarded<require_module>);
  set_function(lua, "setmetatable", guarded<set_metatable>);
  set_function(lua, "tostring", to_string);
  set_function(lua, "xpcall", protected_call_with_handler);
  wrap_function(lua, "tonumber", charge_for_arguments);
  for (int type = 0; type < LUA_NUMTYPES; ++type) {
    lua_pushstring(lua, lua_typename(lua, type));
  }
  lua_pushcclosure(lua, type_name, LUA_NUMTYPES);
  lua_setfield(lua, -2, "type");
}

}  // namespace elsewhen::sandbox
