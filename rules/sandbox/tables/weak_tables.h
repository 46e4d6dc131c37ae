#pragma once

#include <optional>

#include "runtime/interpreter.h"

/// Weak tables and finalizers would show a script when garbage is collected. The sandbox may have
/// them, and a script may not.
namespace elsewhen::sandbox {

/// Keeps weak tables for the sandbox itself, and returns the registry key of their metatable. It
/// comes before all else that is done with a new `lua_State`.
int reserve_weak_tables(lua_State* lua);

void push_table_with_weak_keys(lua_State* lua);

/// Raises an error if the table on top of the stack has a `__gc` or a `__mode`.
void refuse_collector_fields(lua_State* lua);

/// Notes the metatable at `index`, and the line that first used it, for find_weak_table().
void note_metatable(lua_State* lua, int index);

/// The error, if a metatable that was noted has since been given a `__mode`.
std::optional<Error> find_weak_table(Interpreter& interpreter);

}  // namespace elsewhen::sandbox
