#pragma once

#include <string>
#include <string_view>

#include "runtime/interpreter.h"

/// Tables that cannot be changed.
///
/// Lua traps a write only to a key that is absent. So a sealed table keeps its identity but is
/// emptied: its *contents* move to a second table, which its new metatable, the *seal*, reads
/// through `__index`. Scripts see neither. Where a script makes a sealed table a metatable, the
/// contents serve in its stead.
namespace elsewhen::sandbox {

constexpr std::string_view hidden_state_advice =
    "Keep state in a stat, or declare it `local` inside the card.";

/// Seals the table at `index`. Errors call it `name`, which is empty for the table of globals.
void seal_table(lua_State* lua, int index, std::string_view name);

bool is_sealed(lua_State* lua, int index);

/// As Sandbox::push_contents(). Returns whether the table is sealed.
bool push_contents(lua_State* lua, int index);

/// Pushes the metatable that the sealed table at `index` had before, or nil.
void push_former_metatable(lua_State* lua, int index);

/// Pushes the list that remember_keys() stored for a sealed table, and returns true, if there is
/// one.
bool push_remembered_keys(lua_State* lua, int index);
/// Stores the value on top of the stack, and leaves it there.
void remember_keys(lua_State* lua, int index);

/// How a script would write the field of `table` whose key is at `key`: `board.size`, `rows[2]`.
std::string field_name(lua_State* lua, std::string_view table, int key);

/// `rawset` for a sealed table, with the table, key and value at 1, 2 and 3. It fails, except for
/// `self.__index = self`, which holds until restore_classes().
void write_sealed(lua_State* lua);

/// Raises the error for `setmetatable` on the sealed table at `index`.
[[noreturn]] void refuse_metatable(lua_State* lua, int index);

/// Undoes each `self.__index = self` in Interpreter::classes.
void restore_classes(Interpreter& interpreter);

}  // namespace elsewhen::sandbox
