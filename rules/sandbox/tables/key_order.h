#pragma once

#include <lua.hpp>

/// The fixed order of keys: numbers ascending, strings in natural order, false, true, userdata in
/// the natural order of their `__tostring`, and last a single key of any other type. All functions
/// here read a table raw, and raise an error if two of its keys have no order.
namespace elsewhen::sandbox {

struct KeyCount {
  lua_Integer count = 0;
  bool is_sequence = true;  ///< Whether the keys are just 1 to `count`.
};

KeyCount count_keys(lua_State* lua, int table);

/// Pushes a list of the table's keys in order. `keys` is from count_keys().
void push_ordered_keys(lua_State* lua, int table, KeyCount keys);

/// As push_ordered_keys(), but keys with no order come last in any order, and no metamethod runs.
/// Returns how many keys there are.
lua_Integer push_keys_for_naming(lua_State* lua, int table);

/// Pushes the first key, without sorting the others, or nil if there is none.
void push_first_key(lua_State* lua, int table);

/// How many keys in the ordered list at `keys` are not after the value at `key`.
lua_Integer keys_up_to(lua_State* lua, int keys, int key);

}  // namespace elsewhen::sandbox
