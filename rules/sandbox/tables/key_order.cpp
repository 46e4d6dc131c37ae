#include "key_order.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/text.h"

#include "runtime/meter.h"
#include "runtime/raising.h"

namespace elsewhen::sandbox {
namespace {

enum class Rank : std::uint8_t { number, string, boolean, named, unordered };

/// A key as it is compared. Its text belongs to Lua.
struct SortKey {
  Rank rank = Rank::unordered;
  bool is_real = false;
  lua_Integer integer = 0;
  lua_Number real = 0;
  std::string_view text{};
  lua_Integer position = 0;  ///< In the list before it is sorted.
};

/// Exact, although neither type can hold all values of the other.
bool integer_is_below(lua_Integer integer, lua_Number real) {
  constexpr lua_Number two_to_the_63 = 0x1p63;
  if (real >= two_to_the_63 || real < -two_to_the_63) {
    return real > 0;
  }
  return integer < static_cast<lua_Integer>(std::ceil(real));
}

bool number_is_below(const SortKey& left, const SortKey& right) {
  if (left.is_real == right.is_real) {
    return left.is_real ? left.real < right.real : left.integer < right.integer;
  }
  // A real that equals an integer is that integer as a key, so there is no tie.
  return left.is_real ? !integer_is_below(right.integer, left.real)
                      : integer_is_below(left.integer, right.real);
}

bool comes_before(const SortKey& left, const SortKey& right) {
  if (left.rank != right.rank) {
    return left.rank < right.rank;
  }
  if (left.rank == Rank::string || left.rank == Rank::named) {
    return std::is_lt(natural_order(left.text, right.text));
  }
  return number_is_below(left, right);
}

/// The key at `index`, with all userdata as unordered.
SortKey plain_key(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
      int is_integer = 0;
      const lua_Integer integer = lua_tointegerx(lua, index, &is_integer);
      if (is_integer != 0) {
        return {.rank = Rank::number, .integer = integer};
      }
      const lua_Number real = lua_tonumber(lua, index);
      return std::isnan(real) ? SortKey{}
                              : SortKey{.rank = Rank::number, .is_real = true, .real = real};
    }
    case LUA_TSTRING:
      return {.rank = Rank::string, .text = string_at(lua, index)};
    case LUA_TBOOLEAN:
      return {.rank = Rank::boolean, .integer = lua_toboolean(lua, index)};
    default:
      return {};
  }
}

/// The key at `index`. Pushes the value that keeps its text alive, which may be nil.
SortKey push_named_key(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA || luaL_callmeta(lua, index, "__tostring") == 0) {
    const SortKey key = plain_key(lua, index);
    lua_pushnil(lua);
    return key;
  }
  return lua_type(lua, -1) == LUA_TSTRING ? SortKey{.rank = Rank::named, .text = string_at(lua, -1)}
                                          : SortKey{};
}

[[noreturn]] void refuse_unordered(lua_State* lua) {
  raise_exception(
      lua, Error(ErrorKind::card_failed,
                 "a table with several tables or functions as keys has no stable order to go "
                 "through",
                 {.advice = "Use numbers, strings or entities as keys, or keep the keys in a list "
                            "as well."}));
}

/// Pushes a list of the keys in Lua's own order.
std::vector<SortKey> push_keys(lua_State* lua, int table, lua_Integer count) {
  std::vector<SortKey> keys;
  keys.reserve(static_cast<std::size_t>(count));
  lua_createtable(lua, static_cast<int>(count), 0);
  lua_pushnil(lua);
  while (lua_next(lua, table) != 0) {
    lua_copy(lua, -2, -1);
    SortKey& key = keys.emplace_back(plain_key(lua, -1));
    key.position = static_cast<lua_Integer>(keys.size());
    lua_rawseti(lua, -3, key.position);
  }
  return keys;
}

/// Ranks userdata by their names. Pushes the value that keeps the names alive.
void push_names(lua_State* lua, int list, std::vector<SortKey>& keys) {
  if (std::ranges::find(keys, Rank::unordered, &SortKey::rank) == keys.end()) {
    lua_pushnil(lua);
    return;
  }
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (SortKey& key : keys) {
    if (key.rank == Rank::unordered) {
      const lua_Integer position = key.position;
      lua_rawgeti(lua, list, position);
      key = push_named_key(lua, lua_gettop(lua));
      key.position = position;
      lua_rawseti(lua, -3, position);
      lua_pop(lua, 1);
    }
  }
}

/// Puts the list in the order of the sorted `keys`, by following each cycle of the permutation.
void rearrange(lua_State* lua, int list, std::vector<SortKey>& keys) {
  const auto take_source = [&keys](lua_Integer target) {
    return std::exchange(keys[static_cast<std::size_t>(target - 1)].position, target);
  };
  for (lua_Integer start = 1; start <= std::ssize(keys); ++start) {
    lua_Integer source = take_source(start);
    if (source == start) {
      continue;
    }
    lua_rawgeti(lua, list, start);
    lua_Integer target = start;
    while (source != start) {
      lua_rawgeti(lua, list, source);
      lua_rawseti(lua, list, target);
      target = source;
      source = take_source(target);
    }
    lua_rawseti(lua, list, target);
  }
}

/// From the sizes alone, as the number of comparisons depends on Lua's own order.
std::int64_t cost_of_sorting(const std::vector<SortKey>& keys) {
  std::int64_t round = 0;
  for (const SortKey& key : keys) {
    round += cost::element + cost::scan(key.text.size());
  }
  return round * static_cast<std::int64_t>(std::bit_width(keys.size()));
}

void sort_keys(std::vector<SortKey>& keys) {
  // Through a lambda the comparison is inlined.
  std::ranges::sort(
      keys, [](const SortKey& left, const SortKey& right) { return comes_before(left, right); });
}

}  // namespace

KeyCount count_keys(lua_State* lua, int table) {
  KeyCount keys;
  lua_Integer highest = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    ++keys.count;
    if (keys.is_sequence) {
      const lua_Integer key = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
      keys.is_sequence = key > 0;
      highest = std::max(highest, key);
    }
  }
  keys.is_sequence = keys.is_sequence && highest == keys.count;
  charge(lua, cost::library_call + (keys.count * cost::element));
  return keys;
}

void push_ordered_keys(lua_State* lua, int table, KeyCount keys) {
  if (keys.is_sequence) {
    lua_createtable(lua, static_cast<int>(keys.count), 0);
    for (lua_Integer key = 1; key <= keys.count; ++key) {
      lua_pushinteger(lua, key);
      lua_rawseti(lua, -2, key);
    }
    return;
  }
  std::vector<SortKey> order = push_keys(lua, table, keys.count);
  const int list = lua_gettop(lua);
  push_names(lua, list, order);
  charge(lua, cost::library_call + cost_of_sorting(order));
  sort_keys(order);
  const auto tie = [](const SortKey& left, const SortKey& right) {
    return left.rank >= Rank::named && left.rank == right.rank && left.text == right.text;
  };
  if (std::ranges::adjacent_find(order, tie) != order.end()) {
    refuse_unordered(lua);
  }
  lua_pop(lua, 1);
  rearrange(lua, list, order);
}

lua_Integer push_keys_for_naming(lua_State* lua, int table) {
  const int absolute = lua_absindex(lua, table);
  std::vector<SortKey> order = push_keys(lua, absolute, count_keys(lua, absolute).count);
  sort_keys(order);
  rearrange(lua, lua_gettop(lua), order);
  return std::ssize(order);
}

void push_first_key(lua_State* lua, int table) {
  const int first = lua_gettop(lua) + 1;
  const int first_name = first + 1;
  const int candidate = first + 2;
  lua_settop(lua, candidate);
  SortKey least;
  bool tied = false;
  std::int64_t work = 0;
  while (lua_next(lua, table) != 0) {
    const SortKey key = push_named_key(lua, candidate);
    work += (key.rank == Rank::named ? cost::library_call : 2 * cost::element) +
            cost::scan(key.text.size());
    if (lua_isnil(lua, first) || comes_before(key, least)) {
      least = key;
      tied = false;
      lua_copy(lua, candidate, first);
      lua_copy(lua, -1, first_name);
    } else if (key.rank >= Rank::named && !comes_before(least, key)) {
      tied = true;
    }
    lua_settop(lua, candidate);
  }
  charge(lua, work);
  if (tied) {
    refuse_unordered(lua);
  }
  lua_settop(lua, first);
}

lua_Integer keys_up_to(lua_State* lua, int keys, int key) {
  const SortKey sought = push_named_key(lua, key);
  lua_Integer low = 0;
  auto high = static_cast<lua_Integer>(lua_rawlen(lua, keys));
  while (low < high) {
    const lua_Integer middle = low + ((high - low) / 2);
    lua_rawgeti(lua, keys, middle + 1);
    const SortKey found = push_named_key(lua, lua_gettop(lua));
    charge(lua, (2 * cost::element) + cost::scan(found.text.size()));
    if (comes_before(sought, found)) {
      high = middle;
    } else {
      low = middle + 1;
    }
    lua_pop(lua, 2);
  }
  lua_pop(lua, 1);
  return low;
}

}  // namespace elsewhen::sandbox
