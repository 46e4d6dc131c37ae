#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bulk.h"

#include "binding.h"
#include "userdata.h"

namespace elsewhen {
namespace {

FrozenUserdata& frozen_data(lua_State* lua) {
  return *static_cast<FrozenUserdata*>(lua_touserdata(lua, 1));
}

/// The key at index 2, as a table would take it: 2.0 is 2. Nil for what no map has as a key.
Value key_of(lua_State* lua, Binding& binding) {
  int is_whole = 0;
  switch (lua_type(lua, 2)) {
    case LUA_TNUMBER: {
      const lua_Integer whole = lua_tointegerx(lua, 2, &is_whole);
      if (is_whole != 0) {
        return whole;
      }
      return std::isfinite(lua_tonumber(lua, 2)) ? Value(lua_tonumber(lua, 2)) : nil;
    }
    case LUA_TFUNCTION:
      return nil;
    default:
      return binding.value_at(2);
  }
}

int get_item(lua_State* lua) {
  const FrozenUserdata& data = frozen_data(lua);
  const Value key = key_of(lua, *data.binding);
  if (data.value.is(ValueType::map)) {
    data.binding->push(data.value.at(key));
    return 1;
  }
  const Value::List& items = data.value.as_list();
  const std::int64_t position = key.is(ValueType::integer) ? key.as_integer() : 0;
  const bool inside = position >= 1 && position <= std::ssize(items);
  data.binding->push(inside ? items[static_cast<std::size_t>(position) - 1] : nil);
  return 1;
}

int refuse_change(lua_State* lua) {
  throw Error(ErrorKind::bad_request,
              fmt::format("a {} from a stat or a detail cannot be changed in place",
                          type_name(frozen_data(lua).value.type())),
              {.advice = "Change a table.copy of it, and assign that to the stat."});
}

int length(lua_State* lua) {
  const Value& value = frozen_data(lua).value;
  std::int64_t count = value.is(ValueType::list) ? std::ssize(value.as_list()) : 0;
  while (!value.at(count + 1).is_nil()) {
    Sandbox::charge(lua, 8);
    ++count;
  }
  lua_pushinteger(lua, count);
  return 1;
}

int next_item(lua_State* lua) {
  if (userdata_at(lua, 1, Userdata::Tag::frozen) == nullptr) {
    Binding::of(lua).refuse(1, "what is traversed", "the list or map that pairs was given");
  }
  const FrozenUserdata& data = frozen_data(lua);
  const Value key = key_of(lua, *data.binding);
  if (data.value.is(ValueType::list)) {
    const Value::List& items = data.value.as_list();
    const auto done = static_cast<std::size_t>(key.is_nil() ? 0 : key.as_integer());
    if (done >= items.size()) {
      return 0;
    }
    data.binding->push(static_cast<std::int64_t>(done) + 1);
    data.binding->push(items[done]);
    return 2;
  }
  const Value::Map& entries = data.value.as_map();
  const auto next = std::ranges::upper_bound(entries, key, {}, &Value::Map::value_type::first);
  if (next == entries.end()) {
    return 0;
  }
  data.binding->push(next->first);
  data.binding->push(next->second);
  return 2;
}

int each_item(lua_State* lua) {
  lua_pushcfunction(lua, guarded<next_item>);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int equal(lua_State* lua) {
  const Binding& binding = *static_cast<Userdata*>(lua_touserdata(lua, 1))->binding;
  const Value* left = binding.frozen_at(1);
  const Value* right = binding.frozen_at(2);
  if (left == nullptr || right == nullptr) {
    return 0;
  }
  const std::size_t compared = std::min(bulk_of(*left), bulk_of(*right));
  Sandbox::charge(lua, static_cast<std::int64_t>(compared / sizeof(Value)));
  lua_pushboolean(lua, *left == *right ? 1 : 0);
  return 1;
}

int to_text(lua_State* lua) {
  const std::string text = to_string(frozen_data(lua).value);
  Sandbox::charge(lua, std::ssize(text));
  lua_pushlstring(lua, text.data(), text.size());
  return 1;
}

int release_frozen(lua_State* lua) {
  FrozenUserdata& data = frozen_data(lua);
  data.binding->release(std::exchange(data.value, nil));
  return 0;
}

}  // namespace

void push_frozen_metatable(lua_State* lua) {
  push_protected_metatable(lua, "table",
                           {{"__index", guarded<get_item>},
                            {"__newindex", guarded<refuse_change>},
                            {"__len", guarded<length>},
                            {"__pairs", each_item},
                            {"__eq", equal},
                            {"__tostring", guarded<to_text>},
                            {"__gc", release_frozen}});
  lua_pushboolean(lua, 1);
  lua_setfield(lua, -2, "__frozen");
}

}  // namespace elsewhen
