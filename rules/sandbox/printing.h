#pragma once

#include <string_view>

#include <lua.hpp>

/// Values as text, with nothing in it that differs between runs or processors.
namespace elsewhen::sandbox {

/// Pushes what `tostring` gives for the value at `index`, and returns it.
std::string_view push_text(lua_State* lua, int index);

/// If the value at `index` is NaN, replaces it with the NaN that has no sign.
void normalise_nan(lua_State* lua, int index);

int to_string(lua_State* lua);
int print_line(lua_State* lua);

/// `string.format`, as a closure over the stock function.
int format_string(lua_State* lua);

}  // namespace elsewhen::sandbox
