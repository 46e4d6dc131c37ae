#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include <fmt/core.h>

#include "libraries.h"
#include "runtime/allocator.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "tables/host_tables.h"
#include "tables/traversal.h"
#include "value_text.h"
#include "wrapping.h"

// A range may be huge, and `__len` may lie, so every loop here pays for each element as it goes.
namespace elsewhen::sandbox {
namespace {

lua_Integer length_of_list(lua_State* lua) {
  check_table(lua, 1);
  return luaL_len(lua, 1);
}

/// `last - first`, which need not fit a signed integer.
lua_Unsigned distance(lua_Integer first, lua_Integer last) {
  return static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
}

void copy_element(lua_State* lua, lua_Integer from, int target, lua_Integer to) {
  charge(lua, cost::element);
  lua_geti(lua, 1, from);
  lua_seti(lua, target, to);
}

int insert_element(lua_State* lua) {
  const auto end = static_cast<lua_Integer>(static_cast<lua_Unsigned>(length_of_list(lua)) + 1);
  charge(lua, cost::element);
  lua_Integer position = end;
  if (lua_gettop(lua) == 3) {
    position = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
    for (lua_Integer i = end; i > position; --i) {
      copy_element(lua, i - 1, 1, i);
    }
  } else if (lua_gettop(lua) != 2) {
    fail(lua, "wrong number of arguments to 'insert'");
  }
  lua_seti(lua, 1, position);
  return 0;
}

int remove_element(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  lua_Integer position = luaL_optinteger(lua, 2, length);
  luaL_argcheck(lua, position == length || (position >= 1 && position - 1 <= length), 2,
                "position out of bounds");
  charge(lua, cost::element);
  lua_geti(lua, 1, position);
  for (; position < length; ++position) {
    copy_element(lua, position + 1, 1, position);
  }
  lua_pushnil(lua);
  lua_seti(lua, 1, position);
  return 1;
}

int move_elements(lua_State* lua) {
  const lua_Integer first = luaL_checkinteger(lua, 2);
  const lua_Integer last = luaL_checkinteger(lua, 3);
  const lua_Integer to = luaL_checkinteger(lua, 4);
  const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
  check_table(lua, 1);
  check_table(lua, target);
  if (first <= last) {
    luaL_argcheck(lua, distance(first, last) < LUA_MAXINTEGER, 3, "too many elements to move");
    const lua_Integer span = last - first;
    luaL_argcheck(lua, to <= LUA_MAXINTEGER - span, 4, "destination wrap around");
    const bool backwards = to > first && to <= last && lua_compare(lua, 1, target, LUA_OPEQ) != 0;
    for (lua_Integer step = 0; step <= span; ++step) {
      const lua_Integer offset = backwards ? span - step : step;
      copy_element(lua, first + offset, target, to + offset);
    }
  }
  lua_pushvalue(lua, target);
  return 1;
}

int concatenate(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : string_argument(lua, 2);
  const lua_Integer first = luaL_optinteger(lua, 3, 1);
  const lua_Integer last = luaL_optinteger(lua, 4, length);
  // The piece in hand needs a slot below the buffer, which has to stay on top.
  constexpr int piece = 5;
  lua_settop(lua, piece);
  charge(lua, cost::library_call);
  luaL_Buffer joined;
  luaL_buffinit(lua, &joined);
  for (lua_Integer i = first; i <= last; ++i) {
    charge(lua, cost::element);
    const int type = lua_geti(lua, 1, i);
    if (type == LUA_TNUMBER) {
      push_text(lua, -1);
      lua_remove(lua, -2);
    } else if (type != LUA_TSTRING) {
      fail(lua, fmt::format("invalid value ({}) at index {} in table for 'concat'",
                            lua_typename(lua, type), i));
    }
    lua_replace(lua, piece);
    append(joined, string_at(lua, piece));
    if (i == last) {
      break;
    }
    append(joined, separator);
  }
  luaL_pushresult(&joined);
  return 1;
}

int unpack_elements(lua_State* lua) {
  const lua_Integer first = luaL_optinteger(lua, 2, 1);
  const lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
  if (first > last) {
    return 0;
  }
  const lua_Unsigned span = distance(first, last);
  if (span >= LUAI_MAXSTACK || lua_checkstack(lua, static_cast<int>(span) + LUA_MINSTACK) == 0) {
    fail(lua, "too many results to unpack");
  }
  const int count = static_cast<int>(span) + 1;
  charge(lua, count * cost::element);
  for (int offset = 0; offset < count; ++offset) {
    lua_geti(lua, 1, first + offset);
  }
  return count;
}

int copy_table(lua_State* lua) {
  check_table(lua, 1);
  push_copy(lua, 1);
  return 1;
}

/// A stable merge sort of positions in a list. Whatever the comparator answers, each position
/// comes out once.
class MergeSort {
public:
  /// The comparator is at index 2, and may be nil.
  MergeSort(lua_State* lua, int elements, std::size_t count)
      : lua_(lua), elements_(elements), has_comparator_(!lua_isnil(lua, 2)), order_(count) {
    std::iota(order_.begin(), order_.end(), 1);
  }

  std::vector<int> sorted() && {
    std::vector<int> merged(order_.size());
    for (std::size_t width = 1; width < order_.size(); width *= 2) {
      for (std::size_t start = 0; start < order_.size(); start += 2 * width) {
        merge(start, width, merged);
      }
      order_.swap(merged);
    }
    return std::move(order_);
  }

private:
  void merge(std::size_t start, std::size_t width, std::vector<int>& merged) {
    const std::size_t middle = std::min(start + width, order_.size());
    const std::size_t end = std::min(middle + width, order_.size());
    std::size_t left = start;
    std::size_t right = middle;
    for (std::size_t out = start; out < end; ++out) {
      const bool from_right =
          left == middle || (right < end && is_less(order_[right], order_[left]));
      merged[out] = order_[from_right ? right++ : left++];
    }
  }

  bool is_less(int left, int right) {
    if (has_comparator_) {
      charge(lua_, 2 * cost::element);
      lua_pushvalue(lua_, 2);
      lua_rawgeti(lua_, elements_, left);
      lua_rawgeti(lua_, elements_, right);
      lua_call(lua_, 2, 1);
      const bool less = lua_toboolean(lua_, -1) != 0;
      lua_pop(lua_, 1);
      return less;
    }
    const bool is_string = lua_rawgeti(lua_, elements_, left) == LUA_TSTRING;
    charge(lua_, (2 * cost::element) + (is_string ? cost::bulk(lua_rawlen(lua_, -1)) : 0));
    lua_rawgeti(lua_, elements_, right);
    const bool less = lua_compare(lua_, -2, -1, LUA_OPLT) != 0;
    lua_pop(lua_, 2);
    return less;
  }

  lua_State* lua_;
  int elements_;
  bool has_comparator_;
  std::vector<int> order_;
};

int sort_elements(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  if (!lua_isnoneornil(lua, 2)) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
  }
  if (length < 2) {
    return 0;
  }
  luaL_argcheck(lua, length < std::numeric_limits<int>::max(), 1, "array too big");
  charge(lua, cost::library_call + (length * 2 * cost::element));
  lua_settop(lua, 2);
  lua_createtable(lua, static_cast<int>(length), 0);
  const int elements = lua_gettop(lua);
  for (lua_Integer i = 1; i <= length; ++i) {
    lua_geti(lua, 1, i);
    lua_rawseti(lua, elements, i);
  }
  lua_Integer target = 0;
  for (const int source : MergeSort(lua, elements, static_cast<std::size_t>(length)).sorted()) {
    lua_rawgeti(lua, elements, source);
    lua_seti(lua, 1, ++target);
  }
  return 0;
}

int pack_elements(lua_State* lua) {
  charge(lua, cost::library_call + (lua_gettop(lua) * cost::element));
  return run_wrapped(lua);
}

}  // namespace

void adapt_table_library(lua_State* lua) {
  set_function(lua, "concat", guarded<concatenate>);
  set_function(lua, "copy", copy_table);
  set_function(lua, "insert", insert_element);
  set_function(lua, "move", move_elements);
  set_function(lua, "remove", remove_element);
  set_function(lua, "sort", guarded<sort_elements>);
  set_function(lua, "unpack", unpack_elements);
  wrap_function(lua, "pack", pack_elements);
}

}  // namespace elsewhen::sandbox
