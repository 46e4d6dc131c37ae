#include "host_tables.h"

namespace elsewhen::sandbox {

bool is_host_table(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA ||
      luaL_getmetafield(lua, index, "__frozen") == LUA_TNIL) {
    return false;
  }
  const bool frozen = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return frozen;
}

void check_table(lua_State* lua, int index) {
  if (!lua_istable(lua, index) && !is_host_table(lua, index)) {
    luaL_typeerror(lua, index, "table");
  }
}

}  // namespace elsewhen::sandbox
