#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <lua.hpp>

#include "elsewhen/error.h"

namespace elsewhen::sandbox {

/// The locals that outlive loading and that some function has code to assign. Lua cannot trap such
/// a write, so each call is checked for having left them as it found them.
class UpvalueWatch {
public:
  /// Watches what the Lua function on top of the stack can assign.
  void add_function(lua_State* lua);

  bool empty() const { return variables_.empty(); }

  /// Notes the values before a call that runs within `depth` others.
  void remember(lua_State* lua, int depth) const;

  /// Puts the values back after that call, and returns the error if any had changed. `called` is
  /// the address of its function, which is blamed if it is among those that assign the variable.
  std::optional<Error> restore(lua_State* lua, int depth, const void* called) const;

private:
  struct Writer {
    const void* function = nullptr;
    std::string where;
  };

  struct Variable {
    int function = LUA_NOREF;  ///< The key in the registry of a closure that has it.
    int upvalue = 0;
    std::string name;
    std::vector<Writer> writers;
  };

  static Error changed(const Variable& variable, const void* called);
  lua_Integer first_slot(int depth) const;

  std::vector<Variable> variables_;
  std::unordered_map<const void*, std::size_t> by_identity_;
  int values_ = LUA_NOREF;  ///< A list in the registry: all variables' values, for each depth.
};

}  // namespace elsewhen::sandbox
