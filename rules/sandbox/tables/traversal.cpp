#include "traversal.h"

#include <algorithm>

#include "host_tables.h"
#include "key_order.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "sealed_tables.h"

namespace elsewhen::sandbox {
namespace {

/// Pushes the first key after `position` that still has a value, and that value. Returns the key's
/// position, or 0 with nothing pushed at the end.
lua_Integer push_entry_after(lua_State* lua, int contents, int keys, lua_Integer position) {
  while (lua_rawgeti(lua, keys, ++position) != LUA_TNIL) {
    charge(lua, cost::element);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, contents) != LUA_TNIL) {
      return position;
    }
    lua_pop(lua, 2);
  }
  lua_pop(lua, 1);
  return 0;
}

int finish(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

// The iterators of `pairs` are closures over the contents, the position, and the length or keys.
constexpr int own_contents = lua_upvalueindex(1);
constexpr int own_position = lua_upvalueindex(2);
constexpr int own_extent = lua_upvalueindex(3);

int step_through_sequence(lua_State* lua) {
  const lua_Integer length = lua_tointeger(lua, own_extent);
  for (lua_Integer key = lua_tointeger(lua, own_position) + 1; key <= length; ++key) {
    charge(lua, cost::element);
    lua_pushinteger(lua, key);
    lua_copy(lua, -1, own_position);
    if (lua_rawgeti(lua, own_contents, key) != LUA_TNIL) {
      return 2;
    }
    lua_pop(lua, 2);
  }
  return finish(lua);
}

int step_through_keys(lua_State* lua) {
  const lua_Integer position =
      push_entry_after(lua, own_contents, own_extent, lua_tointeger(lua, own_position));
  if (position == 0) {
    return finish(lua);
  }
  lua_pushinteger(lua, position);
  lua_replace(lua, own_position);
  return 2;
}

/// Pushes the keys of the sealed table at 1, which are sorted only once. That is free of charge, or
/// else the first call to go through the table would cost more than later ones.
void push_sealed_keys(lua_State* lua, int contents) {
  if (push_remembered_keys(lua, 1)) {
    return;
  }
  const Uncharged uncharged(interpreter_of(lua));
  push_ordered_keys(lua, contents, count_keys(lua, contents));
  remember_keys(lua, 1);
}

/// Pushes the three results of the `__pairs` of the value at `index`, if it has one.
bool push_own_iteration(lua_State* lua, int index) {
  if (luaL_getmetafield(lua, index, "__pairs") == LUA_TNIL) {
    return false;
  }
  lua_pushvalue(lua, index);
  lua_call(lua, 1, 3);
  return true;
}

void push_host_iteration(lua_State* lua, int index) {
  if (!push_own_iteration(lua, index)) {
    luaL_typeerror(lua, index, "table");
  }
}

/// Given an iterator, its state and the last key on top of the stack, replaces that key with the
/// next and pushes its value. Returns false at the end.
bool step_iteration(lua_State* lua) {
  charge(lua, cost::library_call);
  lua_pushvalue(lua, -3);
  lua_pushvalue(lua, -3);
  lua_rotate(lua, -3, -1);
  lua_call(lua, 2, 2);
  return !lua_isnil(lua, -2);
}

/// A closure from the host's `__pairs` may keep a position, so seal() has to know it.
void note_host_iterator(lua_State* lua, int iterator) {
  const Interpreter& interpreter = interpreter_of(lua);
  if (interpreter.sealed || lua_type(lua, 1) != LUA_TUSERDATA ||
      lua_getupvalue(lua, iterator, 1) == nullptr) {
    return;
  }
  push_registered(lua, interpreter.host_iterators);
  lua_pushvalue(lua, iterator);
  lua_pushboolean(lua, 1);
  lua_rawset(lua, -3);
  lua_pop(lua, 2);
}

// A walk by `next` keeps the list of keys for the table at 1, with its last position at index 0.
// The list of a sealed table outlives the call, so nothing is written in that.

bool push_walk(lua_State* lua) {
  push_registered(lua, interpreter_of(lua).traversals.table);
  lua_pushvalue(lua, 1);
  const bool found = lua_rawget(lua, -2) != LUA_TNIL;
  lua_replace(lua, -2);
  if (!found) {
    lua_pop(lua, 1);
  }
  return found;
}

/// Makes the value on top of the stack the walk, and leaves it there.
void set_walk(lua_State* lua) {
  push_notes(lua, interpreter_of(lua).traversals);
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

void forget_walk(lua_State* lua) {
  if (interpreter_of(lua).traversals.used) {
    lua_pushnil(lua);
    set_walk(lua);
    lua_pop(lua, 1);
  }
}

/// The last position of the walk, if the key at 2 is the one that it gave there, or else 0.
lua_Integer resumed_position(lua_State* lua, int keys) {
  lua_rawgeti(lua, keys, 0);
  const lua_Integer position = lua_tointeger(lua, -1);
  lua_rawgeti(lua, keys, position);
  const bool resumes = lua_rawequal(lua, -1, 2) != 0;
  lua_pop(lua, 2);
  return resumes ? position : 0;
}

void set_position(lua_State* lua, int keys, lua_Integer position) {
  lua_pushinteger(lua, position);
  lua_rawseti(lua, keys, 0);
}

/// Pushes the keys of the host's table at 1, in the host's order.
void push_host_keys(lua_State* lua) {
  lua_newtable(lua);
  const int keys = lua_gettop(lua);
  push_host_iteration(lua, 1);
  for (lua_Integer position = 1; step_iteration(lua); ++position) {
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, keys, position);
  }
  lua_settop(lua, keys);
}

lua_Integer search_host_keys(lua_State* lua, int keys) {
  for (lua_Integer position = 1; lua_rawgeti(lua, keys, position) != LUA_TNIL; ++position) {
    charge(lua, cost::element);
    const bool found = lua_compare(lua, -1, 2, LUA_OPEQ) != 0;
    lua_pop(lua, 1);
    if (found) {
      return position;
    }
  }
  fail(lua, "invalid key to 'next'");
}

int next_in_host_table(lua_State* lua) {
  if (lua_isnil(lua, 2)) {
    push_host_iteration(lua, 1);
    return step_iteration(lua) ? 2 : finish(lua);
  }
  if (!push_walk(lua)) {
    push_host_keys(lua);
    set_walk(lua);
  }
  const int keys = lua_gettop(lua);
  const lua_Integer resumed = resumed_position(lua, keys);
  const lua_Integer position = (resumed != 0 ? resumed : search_host_keys(lua, keys)) + 1;
  if (lua_rawgeti(lua, keys, position) == LUA_TNIL) {
    return 1;
  }
  set_position(lua, keys, position);
  lua_pushvalue(lua, -1);
  lua_gettable(lua, 1);
  return 2;
}

int next_in_sealed_table(lua_State* lua, int contents) {
  push_sealed_keys(lua, contents);
  const int keys = lua_gettop(lua);
  const lua_Integer position = lua_isnil(lua, 2) ? 0 : keys_up_to(lua, keys, 2);
  return push_entry_after(lua, contents, keys, position) != 0 ? 2 : finish(lua);
}

int next_in_plain_table(lua_State* lua) {
  if (lua_isnil(lua, 2)) {
    // Keys may have been added since the last walk.
    forget_walk(lua);
    push_first_key(lua, 1);
    if (lua_isnil(lua, -1)) {
      return 1;
    }
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
  }
  if (!push_walk(lua)) {
    push_ordered_keys(lua, 1, count_keys(lua, 1));
    set_walk(lua);
  }
  const int keys = lua_gettop(lua);
  const lua_Integer resumed = resumed_position(lua, keys);
  const lua_Integer position =
      push_entry_after(lua, 1, keys, resumed != 0 ? resumed : keys_up_to(lua, keys, 2));
  if (position == 0) {
    forget_walk(lua);
    return finish(lua);
  }
  set_position(lua, keys, position);
  return 2;
}

}  // namespace

int ordered_pairs(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_settop(lua, 1);
  charge(lua, cost::library_call);
  if (push_own_iteration(lua, 1)) {
    note_host_iterator(lua, 2);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  const bool sealed = push_contents(lua, 1);
  const int contents = lua_gettop(lua);
  lua_pushinteger(lua, 0);
  lua_CFunction step = step_through_keys;
  if (sealed) {
    push_sealed_keys(lua, contents);
  } else if (const KeyCount keys = count_keys(lua, contents); keys.is_sequence) {
    lua_pushinteger(lua, keys.count);
    step = step_through_sequence;
  } else {
    push_ordered_keys(lua, contents, keys);
  }
  lua_pushcclosure(lua, step, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int ordered_next(lua_State* lua) {
  check_table(lua, 1);
  lua_settop(lua, 2);
  charge(lua, cost::library_call);
  if (!lua_istable(lua, 1)) {
    return next_in_host_table(lua);
  }
  return push_contents(lua, 1) ? next_in_sealed_table(lua, lua_gettop(lua))
                               : next_in_plain_table(lua);
}

bool is_pairs_iterator(lua_State* lua, int index) {
  const lua_CFunction function = lua_tocfunction(lua, index);
  lua_pushvalue(lua, index);
  push_registered(lua, interpreter_of(lua).host_iterators);
  lua_insert(lua, -2);
  const bool from_host = lua_rawget(lua, -2) != LUA_TNIL;
  lua_pop(lua, 2);
  return from_host || function == step_through_sequence || function == step_through_keys;
}

void push_copy(lua_State* lua, int index) {
  const int copy = lua_gettop(lua) + 1;
  const auto store_entry = [lua, copy] {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, copy);
  };
  if (lua_istable(lua, index)) {
    push_contents(lua, index);
    const lua_Integer count = count_keys(lua, copy).count;
    const lua_Integer length = std::min(count, static_cast<lua_Integer>(lua_rawlen(lua, copy)));
    charge(lua, count * 2 * cost::element);
    lua_createtable(lua, static_cast<int>(length), static_cast<int>(count - length));
    lua_insert(lua, copy);
    lua_pushnil(lua);
    while (lua_next(lua, copy + 1) != 0) {
      store_entry();
    }
  } else {
    lua_newtable(lua);
    push_host_iteration(lua, index);
    while (step_iteration(lua)) {
      store_entry();
    }
  }
  lua_settop(lua, copy);
}

}  // namespace elsewhen::sandbox
