#include "variables.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"
#include "elsewhen/stats.h"
#include "elsewhen/utf8.h"

#include "lua/binding/script_lines.h"
#include "lua/binding/userdata.h"

/// What a paused script's variables hold. Lua's tables are walked raw, and all else is a Value.

namespace elsewhen {
namespace {

using Kind = Variable::Kind;
using Parts = std::vector<std::pair<std::string, Value>>;

constexpr std::size_t longest_value = 200;
constexpr std::size_t most_previewed = 6;

std::string_view string_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* bytes = lua_tolstring(lua, index, &size);
  return {bytes, size};
}

std::string shortened(std::string_view text) {
  return abridged(text, longest_value);
}

/// As Lua would read it. A string may hold any bytes.
std::string in_quotes(std::string_view bytes) {
  const bool is_text = is_utf8(bytes);
  std::string text = "\"";
  for (const char byte : bytes.substr(0, longest_value + 4)) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '\n') {
      text += "\\n";
    } else if (code < 0x20 || code == 0x7F || (code > 0x7F && !is_text)) {
      text += fmt::format("\\x{:02X}", code);
    } else {
      text += byte == '"' || byte == '\\' ? std::string{'\\', byte} : std::string{byte};
    }
  }
  return shortened(text + '"');
}

bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= longest_value && !is_ascii_digit(text.front()) &&
         std::ranges::all_of(text, is_word_character);
}

/// The indices that a query asks for, of a list that long.
std::vector<std::size_t> page_of(const Debugger::Query& query, std::size_t total) {
  const std::size_t first = std::min(query.first, total);
  std::vector<std::size_t> indices(std::min(query.most, total - first));
  std::iota(indices.begin(), indices.end(), first);
  return indices;
}

class VariableReader {
public:
  VariableReader(const Binding& binding, const Debugger::Query& query)
      : binding_(&binding), scene_(binding.current_scene()), lua_(binding.lua()), query_(&query) {}

  Variables read(int level) {
    lua_Debug frame{};
    lua_getstack(lua_, level, &frame);
    lua_getinfo(lua_, "f", &frame);
    const int function = lua_gettop(lua_);
    const std::vector<Slot> slots = slots_of(frame, function);
    const auto push = [&](const Slot& slot) {
      if (slot.is_upvalue) {
        lua_getupvalue(lua_, function, slot.number);
      } else {
        lua_getlocal(lua_, &frame, slot.number);
      }
    };
    const std::span<const std::size_t> path = query_->path;
    if (!path.empty()) {
      if (path.front() >= slots.size()) {
        return {};
      }
      push(slots[path.front()]);
      return open_top(path.subspan(1));
    }
    Variables variables{.total = slots.size()};
    for (const std::size_t index : page_of(*query_, slots.size())) {
      push(slots[index]);
      variables.page.push_back(describe(slots[index].name, -1));
      variables.page.back().is_upvalue = slots[index].is_upvalue;
      lua_pop(lua_, 1);
    }
    return variables;
  }

private:
  struct Slot {
    std::string name;
    int number = 0;
    bool is_upvalue = false;
  };

  /// They sort by rank, and then numbers by size and the rest by name.
  struct TableKey {
    enum class Rank : std::uint8_t { number, name, other };

    Rank rank = Rank::other;
    lua_Number number = 0;
    std::string name{};
    std::size_t position = 0;  ///< In Lua's own order.
  };

  std::vector<Slot> slots_of(const lua_Debug& frame, int function) {
    std::vector<Slot> slots;
    for (int number = 1; const char* name = lua_getlocal(lua_, &frame, number); ++number) {
      lua_pop(lua_, 1);
      if (*name != '(') {  // So Lua marks its own.
        slots.push_back({name, number});
      }
    }
    for (int number = 1; lua_getlocal(lua_, &frame, -number) != nullptr; ++number) {
      lua_pop(lua_, 1);
      slots.push_back({fmt::format("...[{}]", number), -number});
    }
    for (int number = 1; const char* name = lua_getupvalue(lua_, function, number); ++number) {
      lua_pop(lua_, 1);
      slots.push_back({std::string_view(name) == "_ENV" ? "_G" : name, number, true});
    }
    std::ranges::stable_partition(slots, [](const Slot& slot) { return slot.name != "_G"; });
    return slots;
  }

  // The engine's values.

  Parts parts_of(const Value& value) const {
    Parts parts;
    if (value.is(ValueType::list)) {
      for (const Value& item : value.as_list()) {
        parts.emplace_back(fmt::format("[{}]", parts.size() + 1), item);
      }
    } else if (value.is(ValueType::map)) {
      for (const auto& [key, item] : value.as_map()) {
        const bool is_plain = key.is(ValueType::text) && is_name(key.view());
        parts.emplace_back(is_plain ? to_label(key) : '[' + shortened(to_string(key)) + ']', item);
      }
    } else if (value.is(ValueType::entity) && scene_ != nullptr) {
      add_stats(parts, value.as_entity());
    }
    return parts;
  }

  void add_stats(Parts& parts, const EntityId& entity) const {
    for (const auto& [key, value] : scene_->world().stats(entity)) {
      if (!is_engines_key(key)) {
        parts.emplace_back(key.str(), value);
      }
    }
    Value::List contents;
    for (const EntityId& thing : scene_->world().contents(entity)) {
      contents.emplace_back(thing);
    }
    if (!contents.empty()) {
      parts.emplace_back("(contents)", Value::list(std::move(contents)));
    }
  }

  /// What a userdata of the binding's stands for.
  std::optional<Value> value_at(int index) const {
    if (const EntityId* entity = binding_->handle_at(index)) {
      return *entity;
    }
    if (const Value* frozen = binding_->frozen_at(index)) {
      return *frozen;
    }
    if (!is_world(index) || scene_ == nullptr) {
      return std::nullopt;
    }
    const auto stat = [this](const Key& key) { return scene_->world().get(world_entity, key); };
    return Value::map({{"turn", scene_->turn().number},
                       {"globals", world_entity},
                       {"options", stat(keys::options)},
                       {"players", stat(keys::players)},
                       {"to_move", stat(keys::to_move)},
                       {"result", stat(keys::result)}});
  }

  bool is_world(int index) const {
    return userdata_at(lua_, index, Userdata::Tag::world) != nullptr;
  }

  Variable describe(std::string name, const Value& value) const {
    Variable variable{std::move(name), shortened(to_string(value))};
    if (value.is_number()) {
      variable.kind = Kind::number;
    } else if (value.is(ValueType::text)) {
      variable.kind = Kind::text;
    } else if (value.is(ValueType::entity)) {
      variable.kind = Kind::entity;
      variable.has_parts = scene_ != nullptr && scene_->world().exists(value.as_entity());
    } else if (value.is(ValueType::list)) {
      variable.has_parts = !value.as_list().empty();
    } else if (value.is(ValueType::map)) {
      variable.has_parts = !value.as_map().empty();
    }
    return variable;
  }

  Variables open(const Value& value, std::span<const std::size_t> path) const {
    const Parts parts = parts_of(value);
    if (!path.empty()) {
      return path.front() < parts.size() ? open(parts[path.front()].second, path.subspan(1))
                                         : Variables{};
    }
    Variables variables{.total = parts.size()};
    for (const std::size_t index : page_of(*query_, parts.size())) {
      variables.page.push_back(describe(parts[index].first, parts[index].second));
    }
    return variables;
  }

  // Lua's values.

  /// Says of a table only that it is one.
  std::string brief(int index) const {
    switch (lua_type(lua_, index)) {
      case LUA_TBOOLEAN:
        return lua_toboolean(lua_, index) != 0 ? "true" : "false";
      case LUA_TNUMBER:
        return number_at(index);
      case LUA_TSTRING:
        return in_quotes(string_at(lua_, index));
      case LUA_TTABLE:
        return "{…}";
      case LUA_TUSERDATA:
        if (is_world(index)) {
          return "the world";
        }
        if (const std::optional<Value> value = value_at(index)) {
          return shortened(to_string(*value));
        }
        [[fallthrough]];
      default:
        return luaL_typename(lua_, index);
    }
  }

  std::string number_at(int index) const {
    if (lua_isinteger(lua_, index) != 0) {
      return std::to_string(lua_tointeger(lua_, index));
    }
    const lua_Number number = lua_tonumber(lua_, index);
    if (std::isnan(number)) {
      return "nan";
    }
    return std::isfinite(number) ? to_string(Value(number)) : fmt::format("{}", number);
  }

  /// Up to `most` keys of the plain table on top of the stack, in order.
  std::vector<TableKey> entries_of_top(std::size_t most = std::numeric_limits<std::size_t>::max()) {
    const int table = lua_gettop(lua_);
    std::vector<TableKey> entries;
    for (lua_pushnil(lua_); entries.size() < most && lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
      TableKey entry{.position = entries.size()};
      if (lua_type(lua_, -2) == LUA_TSTRING && is_name(string_at(lua_, -2))) {
        entry.rank = TableKey::Rank::name;
        entry.name = string_at(lua_, -2);
      } else {
        entry.name = '[' + brief(-2) + ']';
      }
      if (lua_type(lua_, -2) == LUA_TNUMBER) {
        entry.rank = TableKey::Rank::number;
        entry.number = lua_tonumber(lua_, -2);
      }
      entries.push_back(std::move(entry));
    }
    lua_settop(lua_, table);
    std::ranges::stable_sort(entries, [](const TableKey& left, const TableKey& right) {
      if (left.rank != right.rank || left.number != right.number) {
        return std::pair(left.rank, left.number) < std::pair(right.rank, right.number);
      }
      return natural_order(left.name, right.name) < 0;
    });
    return entries;
  }

  /// Calls `visit` with each of those indices into the entries of the table on top of the stack,
  /// while that entry's value is on top. They come in Lua's own order.
  template <typename Visit>
  void visit_values(const std::vector<TableKey>& entries, std::vector<std::size_t> indices,
                    const Visit& visit) {
    std::ranges::sort(indices, {}, [&](std::size_t index) { return entries[index].position; });
    const int table = lua_gettop(lua_);
    std::size_t passed = 0;
    lua_pushnil(lua_);
    for (const std::size_t index : indices) {
      for (; passed <= entries[index].position; ++passed) {
        lua_settop(lua_, table + 1);
        lua_next(lua_, table);
      }
      visit(index);
    }
    lua_settop(lua_, table);
  }

  /// `{1, 2, x = 3}`, or how many entries a larger one has.
  std::string preview_of_top() {
    const std::vector<TableKey> entries = entries_of_top(most_previewed + 1);
    if (entries.size() > most_previewed) {
      constexpr int most_counted = 10'000;
      const int table = lua_gettop(lua_);
      int count = 0;
      for (lua_pushnil(lua_); count <= most_counted && lua_next(lua_, table) != 0; ++count) {
        lua_pop(lua_, 1);
      }
      lua_settop(lua_, table);
      return count > most_counted ? fmt::format("{{over {} entries}}", most_counted)
                                  : fmt::format("{{{} entries}}", count);
    }
    std::vector<std::string> values(entries.size());
    visit_values(entries, page_of({}, entries.size()),
                 [&](std::size_t index) { values[index] = brief(-1); });
    std::string text;
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const bool is_in_sequence = entries[index].name == fmt::format("[{}]", index + 1);
      text += (index > 0 ? ", " : "") + (is_in_sequence ? "" : entries[index].name + " = ") +
              values[index];
    }
    return shortened('{' + text + '}');
  }

  Variable describe(std::string name, int index) {
    if (const std::optional<Value> value = value_at(index)) {
      Variable variable = describe(std::move(name), *value);
      variable.value = brief(index);
      return variable;
    }
    Variable variable{std::move(name), brief(index)};
    const int type = lua_type(lua_, index);
    if (type == LUA_TNUMBER || type == LUA_TSTRING) {
      variable.kind = type == LUA_TNUMBER ? Kind::number : Kind::text;
    } else if (type == LUA_TTABLE) {
      Sandbox::push_contents(lua_, index);
      variable.value = preview_of_top();
      variable.has_parts = variable.value != "{}";
      lua_pop(lua_, 1);
    } else if (type == LUA_TFUNCTION && lua_iscfunction(lua_, index) == 0) {
      lua_Debug function{};
      lua_pushvalue(lua_, index);
      lua_getinfo(lua_, ">S", &function);
      variable.value =
          fmt::format("function at {}:{}", script_path(function), function.linedefined);
    }
    return variable;
  }

  /// Follows the path from the value on top of the stack, in the room that this value takes.
  Variables open_top(std::span<const std::size_t> path) {
    if (const std::optional<Value> value = value_at(-1)) {
      return open(*value, path);
    }
    const int table = lua_gettop(lua_);
    if (!lua_istable(lua_, table)) {
      return {};
    }
    Sandbox::push_contents(lua_, table);
    const std::vector<TableKey> entries = entries_of_top();
    if (path.empty()) {
      const std::vector<std::size_t> indices = page_of(*query_, entries.size());
      Variables variables{std::vector<Variable>(indices.size()), entries.size()};
      visit_values(entries, indices, [&](std::size_t index) {
        variables.page[index - indices.front()] = describe(entries[index].name, -1);
      });
      return variables;
    }
    if (path.front() >= entries.size()) {
      return {};
    }
    visit_values(entries, {path.front()}, [&](std::size_t) { lua_copy(lua_, -1, table); });
    lua_settop(lua_, table);
    return open_top(path.subspan(1));
  }

  const Binding* binding_;
  const Scene* scene_;  ///< May be null.
  lua_State* lua_;
  const Debugger::Query* query_;
};

}  // namespace

Variables read_variables(const Binding& binding, int level, const Debugger::Query& query) {
  const int top = lua_gettop(binding.lua());
  Variables variables = VariableReader(binding, query).read(level);
  lua_settop(binding.lua(), top);
  return variables;
}

}  // namespace elsewhen
