#pragma once

#include <string_view>

#include <lua.hpp>

/// Values as text, with nothing in it that differs between runs or processors.
namespace elsewhen::sandbox {

/// Pushes what `tostring` gives for the value at `index`, and returns it.
std::string_view push_text(lua_State* lua, int index);

/// If the value at `index` is NaN, replaces it with the NaN that has no sign.
void normalise_nan(lua_State* lua, int index);

}  // namespace elsewhen::sandbox
