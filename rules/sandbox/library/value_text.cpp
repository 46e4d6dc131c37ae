#include "value_text.h"

#include <cmath>
#include <limits>

#include "runtime/meter.h"
#include "runtime/raising.h"
#include "tables/host_tables.h"

namespace elsewhen::sandbox {
namespace {

bool is_nan(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index));
}

void push_type_name(lua_State* lua, int index) {
  if (is_host_table(lua, index)) {
    lua_pushliteral(lua, "table");
    return;
  }
  const int name = luaL_getmetafield(lua, index, "__name");
  if (name == LUA_TSTRING) {
    return;
  }
  if (name != LUA_TNIL) {
    lua_pop(lua, 1);
  }
  lua_pushstring(lua, luaL_typename(lua, index));
}

}  // namespace

std::string_view push_text(lua_State* lua, int index) {
  const int value = lua_absindex(lua, index);
  const int type = lua_type(lua, value);
  if (type == LUA_TNUMBER) {
    charge(lua, lua_isinteger(lua, value) != 0 ? cost::library_call : cost::conversion);
  }
  if (is_nan(lua, value)) {
    lua_pushliteral(lua, "nan");
  } else if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER ||
             type == LUA_TSTRING) {
    luaL_tolstring(lua, value, nullptr);
  } else if (luaL_callmeta(lua, value, "__tostring") == 0) {
    push_type_name(lua, value);
  } else if (lua_isstring(lua, -1) == 0) {
    fail(lua, "'__tostring' must return a string");
  } else {
    normalise_nan(lua, lua_gettop(lua));
  }
  return string_at(lua, -1);
}

void normalise_nan(lua_State* lua, int index) {
  if (is_nan(lua, index)) {
    lua_pushnumber(lua, std::numeric_limits<lua_Number>::quiet_NaN());
    lua_replace(lua, index);
  }
}

}  // namespace elsewhen::sandbox
