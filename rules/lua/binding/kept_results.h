#pragma once

#include <lua.hpp>

namespace elsewhen {

/// Carries the results of a call out of a Binding::Visit, which restores the stack as it ends.
class KeptResults {
public:
  /// Takes a slot of the stack, which must lie just below the visit.
  explicit KeptResults(lua_State* lua) : lua_(lua), slot_(lua_gettop(lua) + 1) {
    lua_newtable(lua);
  }

  /// Within the visit: pops all that lies above the slot.
  void take() {
    count_ = lua_gettop(lua_) - slot_;
    for (int position = count_; position > 0; --position) {
      lua_rawseti(lua_, slot_, position);
    }
  }

  /// After the visit: pushes it all again, and returns how many values that is.
  int push() const {
    luaL_checkstack(lua_, count_, nullptr);
    for (int position = 1; position <= count_; ++position) {
      lua_rawgeti(lua_, slot_, position);
    }
    return count_;
  }

private:
  lua_State* lua_;
  int slot_;
  int count_ = 0;
};

}  // namespace elsewhen
