#include "sealed_tables.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

#include "runtime/meter.h"
#include "runtime/raising.h"

namespace elsewhen::sandbox {
namespace {

/// The private fields of a seal. Their keys are addresses, which no script can forge.
struct SealKeys {
  char contents;
  char former_metatable;
  char name;
  char keys;
};
constexpr SealKeys seal_keys{};

/// What a seal takes over unchanged from the former metatable.
constexpr std::array inherited_fields = {
    "__add",  "__sub", "__mul",  "__div",  "__mod",   "__pow",   "__unm",    "__idiv",
    "__band", "__bor", "__bxor", "__shl",  "__shr",   "__bnot",  "__concat", "__len",
    "__eq",   "__lt",  "__le",   "__call", "__close", "__pairs", "__name",   "__tostring"};

/// Pushes a field of the seal of the table at `index`, which is nil if the table is not sealed.
int push_seal_field(lua_State* lua, int index, const char& key) {
  if (lua_getmetatable(lua, index) == 0) {
    lua_pushnil(lua);
    return LUA_TNIL;
  }
  const int type = lua_rawgetp(lua, -1, &key);
  lua_replace(lua, -2);
  return type;
}

std::string name_of(lua_State* lua, int index) {
  push_seal_field(lua, index, seal_keys.name);
  std::string name(string_at(lua, -1));
  lua_pop(lua, 1);
  return name;
}

[[noreturn]] void refuse(lua_State* lua, const std::string& what) {
  raise_exception(lua, Error(ErrorKind::hidden_state,
                             fmt::format("{} cannot be changed once the game has loaded", what),
                             {.advice = std::string(hidden_state_advice)}));
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_ascii_digit(text.front()) &&
         std::ranges::all_of(text, is_word_character);
}

int sealed_length(lua_State* lua) {
  lua_getmetatable(lua, 1);
  lua_rawgetp(lua, -1, &seal_keys.contents);
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
  return 1;
}

/// Calls a former `__index` function with the sealed table, so that it does not see the contents.
int index_through_function(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

/// Pushes the former `__newindex` if Lua would have used it for the key at 2.
bool push_former_newindex(lua_State* lua) {
  push_contents(lua, 1);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) != LUA_TNIL ||
      push_seal_field(lua, 1, seal_keys.former_metatable) == LUA_TNIL) {
    return false;
  }
  push_contents(lua, -1);
  return push_raw_field(lua, -1, "__newindex") != LUA_TNIL;
}

int assign_sealed(lua_State* lua) {
  charge(lua, cost::library_call);
  if (!push_former_newindex(lua)) {
    write_sealed(lua);
  } else if (lua_isfunction(lua, -1)) {
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_call(lua, 3, 0);
  } else {
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_settable(lua, -3);
  }
  return 0;
}

/// Empties the table into a new one, which it pushes.
void push_moved_contents(lua_State* lua, int table) {
  lua_Unsigned count = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    ++count;
  }
  // With an array part of the same length, `#` gives the same answer for a list with holes.
  constexpr lua_Unsigned most_holes = 1'024;
  const lua_Unsigned length = std::min(lua_rawlen(lua, table), (2 * count) + most_holes);
  lua_createtable(lua, static_cast<int>(length), static_cast<int>(count - std::min(count, length)));
  const int contents = lua_gettop(lua);
  lua_pushnil(lua);
  while (lua_next(lua, table) != 0) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, contents);
    lua_pushvalue(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
}

/// Makes the seal and the contents behave as the table's present metatable does, if it has one.
void inherit_metatable(lua_State* lua, int table, int contents, int seal) {
  if (lua_getmetatable(lua, table) == 0) {
    return;
  }
  push_contents(lua, -1);
  const int former = lua_gettop(lua);
  for (const char* field : inherited_fields) {
    if (push_raw_field(lua, former, field) == LUA_TNIL) {
      lua_pop(lua, 1);
    } else {
      lua_setfield(lua, seal, field);
    }
  }
  lua_createtable(lua, 0, 1);
  if (push_raw_field(lua, former, "__index") == LUA_TFUNCTION) {
    lua_pushvalue(lua, table);
    lua_pushcclosure(lua, index_through_function, 2);
  }
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, contents);
  lua_pop(lua, 1);
  lua_rawsetp(lua, seal, &seal_keys.former_metatable);
}

}  // namespace

void seal_table(lua_State* lua, int index, std::string_view name) {
  const int table = lua_absindex(lua, index);
  push_moved_contents(lua, table);
  const int contents = lua_gettop(lua);

  push_registered(lua, interpreter_of(lua).owners);
  lua_pushvalue(lua, contents);
  lua_pushvalue(lua, table);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);

  lua_newtable(lua);
  const int seal = lua_gettop(lua);
  lua_pushvalue(lua, contents);
  lua_setfield(lua, seal, "__index");
  set_function(lua, "__newindex", guarded<assign_sealed>);
  set_function(lua, "__len", sealed_length);
  lua_pushvalue(lua, contents);
  lua_rawsetp(lua, seal, &seal_keys.contents);
  push_string(lua, name);
  lua_rawsetp(lua, seal, &seal_keys.name);
  inherit_metatable(lua, table, contents, seal);
  lua_setmetatable(lua, table);
  lua_pop(lua, 1);
}

bool is_sealed(lua_State* lua, int index) {
  const bool sealed = push_seal_field(lua, index, seal_keys.contents) != LUA_TNIL;
  lua_pop(lua, 1);
  return sealed;
}

bool push_contents(lua_State* lua, int index) {
  if (push_seal_field(lua, index, seal_keys.contents) != LUA_TNIL) {
    return true;
  }
  lua_pop(lua, 1);
  lua_pushvalue(lua, index);
  return false;
}

void push_former_metatable(lua_State* lua, int index) {
  push_seal_field(lua, index, seal_keys.former_metatable);
}

bool push_remembered_keys(lua_State* lua, int index) {
  if (push_seal_field(lua, index, seal_keys.keys) != LUA_TNIL) {
    return true;
  }
  lua_pop(lua, 1);
  return false;
}

void remember_keys(lua_State* lua, int index) {
  lua_getmetatable(lua, index);
  lua_pushvalue(lua, -2);
  lua_rawsetp(lua, -2, &seal_keys.keys);
  lua_pop(lua, 1);
}

std::string field_name(lua_State* lua, std::string_view table, int key) {
  constexpr std::size_t longest = 60;
  std::string owner(table.empty() ? "_G" : table);
  if (owner.size() > 2 * longest) {
    return owner.ends_with("...") ? owner : owner + "...";
  }
  if (lua_isinteger(lua, key) != 0) {
    return fmt::format("{}[{}]", owner, lua_tointeger(lua, key));
  }
  if (lua_type(lua, key) != LUA_TSTRING || lua_rawlen(lua, key) > longest) {
    return owner + "[...]";
  }
  const std::string_view text = string_at(lua, key);
  if (!is_identifier(text)) {
    return fmt::format("{}[\"{}\"]", owner, text);
  }
  return table.empty() ? std::string(text) : fmt::format("{}.{}", table, text);
}

void write_sealed(lua_State* lua) {
  lua_settop(lua, 3);
  const bool makes_class = lua_type(lua, 2) == LUA_TSTRING && string_at(lua, 2) == "__index" &&
                           lua_rawequal(lua, 1, 3) != 0;
  if (!makes_class) {
    const std::string table = name_of(lua, 1);
    refuse(lua, fmt::format("the {} '{}'", table.empty() ? "global" : "field",
                            field_name(lua, table, 2)));
  }
  push_contents(lua, 1);
  const int contents = lua_gettop(lua);
  push_raw_field(lua, contents, "__index");
  const int before = lua_gettop(lua);
  if (lua_rawequal(lua, before, 1) != 0) {
    return;
  }
  push_notes(lua, interpreter_of(lua).classes);
  lua_pushvalue(lua, contents);
  // The table itself stands for nil, as it is the one value that `__index` did not have.
  lua_pushvalue(lua, lua_isnil(lua, before) ? 1 : before);
  lua_rawset(lua, -3);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, 1);
  lua_rawset(lua, contents);
}

void refuse_metatable(lua_State* lua, int index) {
  const std::string name = name_of(lua, index);
  refuse(lua, fmt::format("the metatable of '{}'", name.empty() ? "_G" : name));
}

void restore_classes(Interpreter& interpreter) {
  lua_State* lua = interpreter.lua;
  push_registered(lua, interpreter.classes.table);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    const int before = lua_gettop(lua);
    const int contents = before - 1;
    push_raw_field(lua, contents, "__index");
    const bool was_nil = lua_rawequal(lua, -1, before) != 0;
    lua_pop(lua, 1);
    lua_pushliteral(lua, "__index");
    if (was_nil) {
      lua_pushnil(lua);
    } else {
      lua_pushvalue(lua, before);
    }
    lua_rawset(lua, contents);
  }
  lua_pop(lua, 1);
}

}  // namespace elsewhen::sandbox
