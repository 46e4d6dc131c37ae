#include "wrapping.h"

#include <cstddef>

#include "runtime/allocator.h"
#include "runtime/meter.h"

namespace elsewhen::sandbox {

void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, wrapper, 1);
  lua_setfield(lua, -2, name);
}

int run_wrapped(lua_State* lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int charge_for_arguments(lua_State* lua) {
  const int count = lua_gettop(lua);
  std::size_t bytes = 0;
  for (int i = 1; i <= count; ++i) {
    bytes += lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0;
  }
  charge(lua, cost::library_call + (count * cost::element) + cost::scan(bytes));
  if (bytes > sizeof(luaL_Buffer::init)) {
    make_room(lua, bytes);
  }
  return run_wrapped(lua);
}

}  // namespace elsewhen::sandbox
