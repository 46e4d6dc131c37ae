#include "binding.h"

#include <algorithm>
#include <new>

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/tracer.h"

#include "held_values.h"
#include "userdata.h"
#include "values/names.h"

namespace elsewhen {
namespace {

constexpr const char* binding_key = "elsewhen.binding";

/// What copying a table out of Lua counts as, in instructions: once for it, and once for each
/// entry.
constexpr std::int64_t cost_of_an_entry = 8;

template <typename Data, typename... Fields>
void push_userdata(lua_State* lua, int metatable, Fields&&... fields) {
  new (lua_newuserdatauv(lua, sizeof(Data), 0)) Data{std::forward<Fields>(fields)...};
  lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
  lua_setmetatable(lua, -2);
}

/// The string at `index`. Copying a long one counts against the budget.
[[gnu::always_inline]] inline Text charged_text_at(lua_State* lua, int index) {
  std::size_t length = 0;
  const char* characters = lua_tolstring(lua, index, &length);
  if (length > sizeof(Text)) {
    Sandbox::charge(lua, static_cast<std::int64_t>(length / 2));
  }
  return std::string_view(characters, length);
}

std::size_t items_in_text(const Value& value) {
  return !Extent::is_inline(value) && value.is(ValueType::text)
             ? value.view().size() / sizeof(Value)
             : 0;
}

Sandbox::Host sized_by_world(Sandbox::Host host, const Binding& binding) {
  host.size_of_task = [&binding] {
    const Scene* scene = binding.current_scene();
    // The set-up builds the world, which takes longer than any search of it.
    return scene == nullptr ? 0 : scene->world().size() * (scene->turn() == Turn(0) ? 3 : 1);
  };
  return host;
}

}  // namespace

struct Binding::Handles {
  /// The registry key of each entity's userdata.
  boost::unordered_flat_map<EntityId, int, std::hash<EntityId>> keys;
  HeldValues values;
};

Binding::Binding(const Budgets& budgets, Sandbox::Host host, AddMethods add_world_methods)
    : handles_(std::make_unique<Handles>()),
      sandbox_(budgets, sized_by_world(std::move(host), *this)),
      lua_(sandbox_.lua()),
      memory_budget_(budgets.memory) {
  lua_pushlightuserdata(lua_, this);
  lua_setfield(lua_, LUA_REGISTRYINDEX, binding_key);
  push_entity_metatable(lua_);
  entity_metatable_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
  push_frozen_metatable(lua_);
  frozen_metatable_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
  push_world_metatable(lua_, *this, add_world_methods);
  push_userdata<Userdata>(lua_, luaL_ref(lua_, LUA_REGISTRYINDEX), Userdata::Tag::world, this);
  world_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
  lua_pushboolean(lua_, 0);
  last_detail_key_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
}

Binding::~Binding() = default;

Binding& Binding::of(lua_State* lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, binding_key);
  auto* binding = static_cast<Binding*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  return *binding;
}

void Binding::refuse_without_world() {
  throw Error(ErrorKind::bad_request, "a method of the world was called without the world",
              {.advice = "Write a colon, as in world:get(name)."});
}

void Binding::trace(std::unique_ptr<Tracer> tracer) {
  tracer_ = std::move(tracer);
  sandbox_.trace(tracer_.get());
}

void Binding::refuse_without_scene() {
  throw Error(ErrorKind::bad_request, "there is no world, and there are no dice, at this point",
              {.advice = "Move this into the set-up or into a card."});
}

Scene& Binding::unlocked_scene() {
  if (locks_ > 0) {
    throw Error(ErrorKind::bad_request, "the functions of a graph search may only read the world");
  }
  return scene();
}

Binding::Visit::Visit(Binding& binding, Scene* scene)
    : binding_(&binding), outer_(binding.scene_), top_(lua_gettop(binding.lua_)) {
  constexpr int room_for_a_call = 16;
  if (lua_checkstack(binding.lua_, room_for_a_call) == 0) {
    throw Error(ErrorKind::card_failed, "stack overflow");
  }
  binding.scene_ = scene;
  // No script keeps anything between calls, so this is when the handles of the dead can go.
  constexpr std::size_t few = 4096;
  if (const std::size_t handles = binding.handles_->keys.size();
      handles > few && outer_ == nullptr && scene != nullptr && handles > scene->world().size()) {
    binding.forget_handles();
  }
}

Binding::Visit::~Visit() {
  binding_->scene_ = outer_;
  if (!is_calling_) {
    lua_settop(binding_->lua_, top_);
  }
}

void Binding::Visit::call(int arguments) {
  is_calling_ = true;
  lua_call(binding_->lua_, arguments, LUA_MULTRET);
  is_calling_ = false;
}

void Binding::forget_handles() {
  for (const auto& entry : handles_->keys) {
    luaL_unref(lua_, LUA_REGISTRYINDEX, entry.second);
  }
  handles_->keys.clear();
  recent_handles_ = {};
}

void Binding::push_through_table(const EntityId& entity) {
  const int key = key_of_handle(entity);
  recent_handle(entity) = {entity, key};
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, key);
}

int Binding::key_of_handle(const EntityId& entity) {
  if (const auto known = handles_->keys.find(entity); known != handles_->keys.end()) {
    return known->second;
  }
  push_userdata<EntityUserdata>(lua_, entity_metatable_, Userdata{Userdata::Tag::entity, this},
                                entity);
  return handles_->keys.emplace(entity, luaL_ref(lua_, LUA_REGISTRYINDEX)).first->second;
}

void Binding::push(const Value& value) {
  switch (value.type()) {
    case ValueType::nil:
      lua_pushnil(lua_);
      break;
    case ValueType::boolean:
      lua_pushboolean(lua_, value.as_boolean() ? 1 : 0);
      break;
    case ValueType::integer:
      lua_pushinteger(lua_, value.as_integer());
      break;
    case ValueType::real:
      lua_pushnumber(lua_, value.as_real());
      break;
    case ValueType::text:
      lua_pushlstring(lua_, value.view().data(), value.view().size());
      break;
    case ValueType::entity:
      push(value.as_entity());
      break;
    case ValueType::list:
    case ValueType::map:
      push_frozen(value);
      break;
  }
}

void Binding::push_frozen(const Value& value) {
  push_userdata<FrozenUserdata>(lua_, frozen_metatable_, Userdata{Userdata::Tag::frozen, this},
                                value);
  HeldValues& held = handles_->values;
  held.add(value);
  if (held.bulk() <= memory_budget_) {
    return;
  }
  lua_gc(lua_, LUA_GCCOLLECT);
  if (held.bulk() > memory_budget_) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the script holds more than its budget of {} bytes in lists and maps",
                            memory_budget_),
                over_budget("Keep fewer of them"));
  }
  Sandbox::check_time(lua_);
}

void Binding::release(const Value& value) {
  handles_->values.remove(value);
}

void Binding::push_world_methods() {
  push_world();
  luaL_getmetafield(lua_, -1, "__index");
  lua_remove(lua_, -2);
}

void Binding::push_detail(const Value& detail) {
  if (!detail.is(ValueType::map)) {
    push(detail);
    return;
  }
  if (!last_detail_.is(ValueType::map) || &last_detail_.as_map() != &detail.as_map()) {
    push(detail);
    lua_rawseti(lua_, LUA_REGISTRYINDEX, last_detail_key_);
    last_detail_ = detail;
  }
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, last_detail_key_);
}

const EntityId* Binding::handle_at(int index) const {
  Userdata* data = userdata_at(lua_, index, Userdata::Tag::entity);
  return data != nullptr ? &static_cast<EntityUserdata*>(data)->entity : nullptr;
}

const Value* Binding::frozen_at(int index) const {
  Userdata* data = userdata_at(lua_, index, Userdata::Tag::frozen);
  return data != nullptr ? &static_cast<FrozenUserdata*>(data)->value : nullptr;
}

Value Binding::value_at(int index, std::size_t depth) {
  switch (lua_type(lua_, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
      return nil;
    case LUA_TBOOLEAN:
      return lua_toboolean(lua_, index) != 0;
    case LUA_TNUMBER:
      return lua_isinteger(lua_, index) != 0 ? Value(lua_tointeger(lua_, index))
                                             : Value(lua_tonumber(lua_, index));
    case LUA_TSTRING:
      return charged_text_at(lua_, index);
    case LUA_TTABLE:
      return table_at(index, depth);
    default:
      break;
  }
  if (const EntityId* entity = handle_at(index)) {
    return *entity;
  }
  if (const Value* frozen = frozen_at(index)) {
    // Writing or comparing it reads every item.
    Sandbox::charge(lua_, static_cast<std::int64_t>(bulk_of(*frozen) / sizeof(Value)));
    return *frozen;
  }
  refuse(index, "a value", "nil, a boolean, a number, text, an entity or a table of these");
}

Value Binding::table_at(int index, std::size_t depth) {
  if (depth > Value::max_depth) {
    throw Error(ErrorKind::bad_request,
                fmt::format("lists and maps may nest at most {} deep", Value::max_depth),
                {.advice = "Look for a table that holds itself."});
  }
  luaL_checkstack(lua_, 8, nullptr);
  Sandbox::push_contents(lua_, index);
  const int table = lua_gettop(lua_);

  Value::Map entries;
  // The length of a table with holes may be any number.
  constexpr std::size_t most_reserved = 65'536;
  entries.reserve(std::clamp<std::size_t>(lua_rawlen(lua_, table), 4, most_reserved));
  lua_pushnil(lua_);
  while (lua_next(lua_, table) != 0) {
    Value key = value_at(-2, depth + 1);
    const auto& entry = entries.emplace_back(std::move(key), value_at(-1, depth + 1));
    lua_pop(lua_, 1);
    // A table may hold one table or string many times over, and each becomes a copy. No budget
    // runs while a card's results are read.
    items_read_ += 1 + items_in_text(entry.first) + items_in_text(entry.second);
    if (items_read_ > Value::max_items) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("a list or map may hold at most {} values", Value::max_items));
    }
  }
  lua_pop(lua_, 1);
  Sandbox::charge(lua_, cost_of_an_entry * (1 + std::ssize(entries)));

  const bool is_list = std::ranges::all_of(entries, [&entries](const auto& entry) {
    return entry.first.is(ValueType::integer) && entry.first.as_integer() >= 1 &&
           entry.first.as_integer() <= std::ssize(entries);
  });
  if (!is_list) {
    return Value::map(std::move(entries));
  }
  Value::List items(entries.size());
  for (auto& [position, item] : entries) {
    items[static_cast<std::size_t>(position.as_integer()) - 1] = std::move(item);
  }
  return Value::list(std::move(items));
}

std::vector<Value> Binding::list_at(int index, std::string_view what) {
  const Value list = is_table(index) ? value_at(index) : nil;
  if (!list.is(ValueType::list)) {
    refuse(index, what, "a list, with the keys 1 to n and no others");
  }
  return list.as_list();
}

std::optional<std::vector<Stat>> Binding::plain_stats_at(int index) {
  if (!lua_istable(lua_, index)) {
    return std::nullopt;
  }
  const int top = lua_gettop(lua_);
  Sandbox::push_contents(lua_, index);
  std::vector<Stat> stats;
  stats.reserve(4);
  lua_pushnil(lua_);
  for (; lua_next(lua_, top + 1) != 0; lua_settop(lua_, top + 2)) {
    if (lua_type(lua_, top + 2) != LUA_TSTRING) {
      lua_settop(lua_, top);
      return std::nullopt;
    }
    Stat& stat = stats.emplace_back();
    stat.key = charged_text_at(lua_, top + 2);
    items_read_ = 0;
    stat.value = value_at(top + 3, 2);
  }
  lua_settop(lua_, top);
  Sandbox::charge(lua_, cost_of_an_entry * (1 + std::ssize(stats)));
  std::ranges::sort(stats, {}, &Stat::key);
  return stats;
}

std::vector<Stat> Binding::stats_at(int index) {
  if (std::optional<std::vector<Stat>> stats = plain_stats_at(index)) {
    return std::move(*stats);
  }
  const Value table = value_at(index);
  if (table.is_nil() || (table.is(ValueType::list) && table.as_list().empty())) {
    return {};
  }
  std::vector<Stat> stats;
  const auto has_text_key = [](const auto& entry) { return entry.first.is(ValueType::text); };
  if (!table.is(ValueType::map) || !std::ranges::all_of(table.as_map(), has_text_key)) {
    refuse(index, "the stats", "a table with names as its keys");
  }
  for (const auto& [key, value] : table.as_map()) {
    stats.push_back({key.as_text(), value});
  }
  return stats;
}

EntityId Binding::entity_at(int index, std::string_view what) {
  if (const EntityId* entity = handle_at(index)) {
    return *entity;
  }
  if (lua_type(lua_, index) == LUA_TSTRING) {
    return EntityId(charged_text_at(lua_, index));
  }
  refuse(index, what, "an entity or its name");
}

std::vector<EntityId> Binding::entities_at(int index, std::string_view what) {
  if (!is_table(index)) {
    return {entity_at(index, what)};
  }
  std::vector<EntityId> entities;
  for (const Text& name : names_in(Value::list(list_at(index, what)))) {
    entities.emplace_back(name);
  }
  return entities;
}

Text Binding::text_at(int index, std::string_view what) const {
  if (lua_type(lua_, index) != LUA_TSTRING) {
    refuse(index, what, "text");
  }
  return charged_text_at(lua_, index);
}

std::int64_t Binding::integer_at(int index, std::string_view what) const {
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(lua_, index, &is_whole);
  if (lua_type(lua_, index) != LUA_TNUMBER || is_whole == 0) {
    refuse(index, what, "a whole number");
  }
  return number;
}

int Binding::push_field(int index, const char* name) {
  if (lua_isnoneornil(lua_, index)) {
    lua_pushnil(lua_);
    return LUA_TNIL;
  }
  return lua_getfield(lua_, index, name);
}

void Binding::check_fields(int index, const std::vector<std::string>& known) {
  if (lua_isnoneornil(lua_, index)) {
    return;
  }
  std::vector<std::string> fields;
  if (const Value* frozen = frozen_at(index); frozen != nullptr && frozen->is(ValueType::map)) {
    for (const auto& entry : frozen->as_map()) {
      fields.push_back(to_label(entry.first));
    }
  } else if (lua_istable(lua_, index)) {
    Sandbox::push_contents(lua_, index);
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
      fields.push_back(to_label(value_at(-2)));
    }
    lua_pop(lua_, 1);
  } else {
    refuse(index, "the settings", "a table");
  }
  std::ranges::sort(fields);
  for (const std::string& field : fields) {
    require_among("field", field, known);
  }
}

void Binding::refuse(int index, std::string_view what, std::string_view wanted) const {
  std::string got =
      lua_isnoneornil(lua_, index) ? "nil" : fmt::format("a {}", luaL_typename(lua_, index));
  if (const EntityId* entity = handle_at(index)) {
    got = fmt::format("the entity '{}'", entity->view());
  } else if (const Value* frozen = frozen_at(index)) {
    got = fmt::format("a {}", type_name(frozen->type()));
  } else if (userdata_at(lua_, index, Userdata::Tag::world) != nullptr) {
    got = "the world itself";
  }
  throw Error(ErrorKind::bad_request, fmt::format("{} must be {}, not {}", what, wanted, got));
}

}  // namespace elsewhen
