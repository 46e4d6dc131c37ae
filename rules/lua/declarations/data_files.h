#pragma once

#include "lua/binding/binding.h"
#include "script_loader.h"

/// `game.data`, `game.where` and `game.reject`. Each takes its arguments from the stack.

namespace elsewhen {

/// Pushes the content of a data file.
void push_data(Binding& binding, const FileReader& read);

/// These two also work once the game has loaded.
int where_is_row(lua_State* lua);
int reject_row(lua_State* lua);

}  // namespace elsewhen
