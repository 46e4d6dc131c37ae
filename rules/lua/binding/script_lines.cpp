#include "script_lines.h"

#include <fmt/core.h>

namespace elsewhen {

std::string calling_line(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 1; lua_getstack(lua, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.currentline > 0) {
      return fmt::format("{}:{}", script_path(frame), frame.currentline);
    }
  }
  return "";
}

}  // namespace elsewhen
