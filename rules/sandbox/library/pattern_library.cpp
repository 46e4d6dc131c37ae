#include "pattern_library.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include <fmt/core.h>

#include "pattern_matcher.h"
#include "runtime/allocator.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "tables/host_tables.h"
#include "value_text.h"

namespace elsewhen::sandbox {
namespace {

/// The offset for the optional position at `index`, which may lie beyond the subject.
std::size_t start_argument(lua_State* lua, int index, std::string_view subject) {
  const lua_Integer position = luaL_optinteger(lua, index, 1);
  if (position < 0) {
    return static_cast<std::size_t>(std::max<lua_Integer>(std::ssize(subject) + position, 0));
  }
  return static_cast<std::size_t>(std::max<lua_Integer>(position - 1, 0));
}

bool is_plain(std::string_view pattern) {
  return pattern.find_first_of("^$*+?.([%-") == std::string_view::npos;
}

bool take_anchor(std::string_view& pattern) {
  const bool anchored = pattern.starts_with('^');
  pattern.remove_prefix(anchored ? 1 : 0);
  return anchored;
}

void push_size(lua_State* lua, std::size_t size) {
  lua_pushinteger(lua, static_cast<lua_Integer>(size));
}

int push_captures(lua_State* lua, const Matcher& matcher) {
  const auto count = static_cast<int>(matcher.capture_count());
  luaL_checkstack(lua, count + LUA_MINSTACK, "too many captures");
  for (std::size_t i = 0; i < matcher.capture_count(); ++i) {
    matcher.push_capture(i);
  }
  return count;
}

int push_captures_or_whole(lua_State* lua, const Matcher& matcher, std::string_view whole) {
  if (matcher.capture_count() > 0) {
    return push_captures(lua, matcher);
  }
  push_string(lua, whole);
  return 1;
}

struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  std::string_view of(std::string_view subject) const { return subject.substr(start, end - start); }
};

/// The starts to try, and the end of the match before. Lua skips a match that ends there again.
struct Search {
  std::size_t first = 0;
  std::size_t last = 0;
  std::optional<std::size_t> previous_end{};
};

std::optional<Span> search(Matcher& matcher, const Search& range) {
  for (std::size_t start = range.first; start <= range.last; ++start) {
    const std::optional<std::size_t> end = matcher.match_at(start);
    if (end && end != range.previous_end) {
      return Span{.start = start, .end = *end};
    }
  }
  return std::nullopt;
}

int no_match(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int find_plain(lua_State* lua, std::string_view subject, std::string_view sought,
               std::size_t start) {
  // Unlike string_view::find, memmem takes linear time whatever the strings are.
  const std::string_view rest = subject.substr(start);
  const auto* found =
      static_cast<const char*>(memmem(rest.data(), rest.size(), sought.data(), sought.size()));
  const std::size_t skipped =
      found == nullptr ? rest.size() : static_cast<std::size_t>(found - rest.data());
  charge(lua, cost::scan(skipped));
  if (found == nullptr) {
    return no_match(lua);
  }
  push_size(lua, start + skipped + 1);
  push_size(lua, start + skipped + sought.size());
  return 2;
}

/// What `find` gives before the captures, and `match` does not.
enum class Positions : std::uint8_t { given, left_out };

int find_or_match(lua_State* lua, Positions positions) {
  const std::string_view subject = string_argument(lua, 1);
  std::string_view pattern = string_argument(lua, 2);
  const std::size_t start = start_argument(lua, 3, subject);
  charge(lua, cost::library_call + cost::scan(pattern.size()));
  if (start > subject.size()) {
    return no_match(lua);
  }
  if (positions == Positions::given && (lua_toboolean(lua, 4) != 0 || is_plain(pattern))) {
    return find_plain(lua, subject, pattern, start);
  }
  const bool anchored = take_anchor(pattern);
  Matcher matcher(lua, subject, pattern);
  const auto match = search(matcher, {.first = start, .last = anchored ? start : subject.size()});
  if (!match) {
    return no_match(lua);
  }
  if (positions == Positions::left_out) {
    return push_captures_or_whole(lua, matcher, match->of(subject));
  }
  push_size(lua, match->start + 1);
  push_size(lua, match->end);
  return 2 + push_captures(lua, matcher);
}

int find_pattern(lua_State* lua) {
  return find_or_match(lua, Positions::given);
}

int match_pattern(lua_State* lua) {
  return find_or_match(lua, Positions::left_out);
}

/// A closure over the subject, the pattern, the offset to go on from, and whether a match ended
/// there.
int next_match(lua_State* lua) {
  constexpr int own_offset = lua_upvalueindex(3);
  constexpr int has_matched = lua_upvalueindex(4);
  charge(lua, cost::library_call);
  const std::string_view subject = string_at(lua, lua_upvalueindex(1));
  Search range{.first = static_cast<std::size_t>(lua_tointeger(lua, own_offset)),
               .last = subject.size()};
  if (lua_toboolean(lua, has_matched) != 0) {
    range.previous_end = range.first;
  }
  Matcher matcher(lua, subject, string_at(lua, lua_upvalueindex(2)));
  const std::optional<Span> match = search(matcher, range);
  if (!match) {
    return 0;
  }
  push_size(lua, match->end);
  lua_replace(lua, own_offset);
  lua_pushboolean(lua, 1);
  lua_replace(lua, has_matched);
  return push_captures_or_whole(lua, matcher, match->of(subject));
}

int all_matches(lua_State* lua) {
  const std::string_view subject = string_argument(lua, 1);
  string_argument(lua, 2);
  const std::size_t start = start_argument(lua, 3, subject);
  charge(lua, cost::library_call);
  lua_settop(lua, 2);
  push_size(lua, start);
  lua_pushboolean(lua, 0);
  lua_pushcclosure(lua, next_match, 4);
  return 1;
}

// The stack of `gsub`. The piece in hand needs a slot below the buffer, which has to stay on top.
constexpr int replacement = 3;
constexpr int piece_index = 5;

/// Pops a string or number into the buffer.
void append_top(lua_State* lua, luaL_Buffer& result) {
  push_text(lua, -1);
  lua_replace(lua, piece_index);
  lua_pop(lua, 1);
  append(result, string_at(lua, piece_index));
}

void append_template(lua_State* lua, luaL_Buffer& result, const Matcher& matcher,
                     std::string_view whole) {
  std::string_view rest = string_at(lua, replacement);
  for (std::size_t at = rest.find('%'); at != std::string_view::npos; at = rest.find('%')) {
    append(result, rest.substr(0, at));
    const char escaped = at + 1 < rest.size() ? rest[at + 1] : '\0';
    if (escaped == '%') {
      append(result, "%");
    } else if (escaped < '0' || escaped > '9') {
      fail(lua, "invalid use of '%' in replacement string");
    } else if (escaped == '0' || (escaped == '1' && matcher.capture_count() == 0)) {
      append(result, whole);
    } else if (const auto index = static_cast<std::size_t>(escaped - '1');
               index < matcher.capture_count()) {
      matcher.push_capture(index);
      append_top(lua, result);
    } else {
      fail(lua, fmt::format("invalid capture index %{}", escaped));
    }
    rest.remove_prefix(at + 2);
  }
  append(result, rest);
}

void append_replacement(lua_State* lua, luaL_Buffer& result, const Matcher& matcher,
                        std::string_view whole) {
  if (lua_isstring(lua, replacement) != 0) {
    append_template(lua, result, matcher, whole);
    return;
  }
  charge(lua, cost::library_call);
  if (lua_isfunction(lua, replacement)) {
    lua_pushvalue(lua, replacement);
    lua_call(lua, push_captures_or_whole(lua, matcher, whole), 1);
  } else {
    if (matcher.capture_count() > 0) {
      matcher.push_capture(0);
    } else {
      push_string(lua, whole);
    }
    lua_gettable(lua, replacement);
  }
  if (lua_toboolean(lua, -1) == 0) {
    lua_pop(lua, 1);
    append(result, whole);
  } else if (lua_isstring(lua, -1) != 0) {
    append_top(lua, result);
  } else {
    fail(lua, fmt::format("invalid replacement value (a {})", luaL_typename(lua, -1)));
  }
}

int substitute(lua_State* lua) {
  const std::string_view subject = string_argument(lua, 1);
  std::string_view pattern = string_argument(lua, 2);
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  luaL_argexpected(lua,
                   lua_isstring(lua, replacement) != 0 || lua_isfunction(lua, replacement) ||
                       lua_istable(lua, replacement) || is_host_table(lua, replacement),
                   replacement, "string/function/table");
  charge(lua, 2 * cost::library_call);
  lua_settop(lua, piece_index);
  const bool anchored = take_anchor(pattern);
  Matcher matcher(lua, subject, pattern);
  luaL_Buffer result;
  luaL_buffinit(lua, &result);
  Search range{.first = 0, .last = anchored ? 0 : subject.size()};
  const lua_Integer limit = anchored ? std::min<lua_Integer>(most, 1) : most;
  lua_Integer count = 0;
  for (; count < limit; ++count) {
    const std::optional<Span> match = search(matcher, range);
    if (!match) {
      break;
    }
    append(result, subject.substr(range.first, match->start - range.first));
    append_replacement(lua, result, matcher, match->of(subject));
    range.first = match->end;
    range.previous_end = match->end;
  }
  append(result, subject.substr(range.first));
  luaL_pushresult(&result);
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void add_pattern_functions(lua_State* lua) {
  set_function(lua, "find", find_pattern);
  set_function(lua, "gmatch", all_matches);
  set_function(lua, "gsub", substitute);
  set_function(lua, "match", match_pattern);
}

bool is_gmatch_iterator(lua_State* lua, int index) {
  return lua_tocfunction(lua, index) == next_match;
}

}  // namespace elsewhen::sandbox
