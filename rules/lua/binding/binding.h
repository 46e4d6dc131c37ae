#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/sandbox.h"
#include "elsewhen/scene.h"

#include "userdata.h"

namespace elsewhen {

/// One game's interpreter, and the passage of values between it and the engine.
///
/// An entity is a userdata whose fields are its stats; there is one for each name, so entities
/// compare with `==` and serve as keys. A list or map is an immutable userdata that passes for a
/// table. `world` is a userdata that stands for whichever scene is current.
class Binding {
public:
  /// `add_world_methods` fills the table in which `world` finds its methods.
  Binding(const Budgets& budgets, Sandbox::Host host, AddMethods add_world_methods);
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding();

  /// For functions that have no userdata of ours among their arguments.
  static Binding& of(lua_State* lua);
  /// For a method of `world`. Throws an Error if it was called with a dot.
  static Binding& of_world(lua_State* lua) {
    const Userdata* world = userdata_at(lua, 1, Userdata::Tag::world);
    if (world == nullptr) {
      refuse_without_world();
    }
    return *world->binding;
  }

  Sandbox& sandbox() { return sandbox_; }
  lua_State* lua() const { return lua_; }

  /// Lets a tracer follow the scripts from now on, and keeps it for as long as they can run.
  void trace(std::unique_ptr<Tracer> tracer);
  /// Null if there is none.
  Tracer* tracer() const { return tracer_.get(); }

  /// Null where scene() throws.
  const Scene* current_scene() const { return scene_; }
  /// Throws an Error while the game is loading, when there is no world.
  Scene& scene() {
    if (scene_ == nullptr) {
      refuse_without_scene();
    }
    return *scene_;
  }
  /// For verbs that change the world, even for a while.
  Scene& unlocked_scene();

  /// Makes a scene current until it goes out of scope, and then restores the Lua stack.
  class Visit {
  public:
    Visit(Binding& binding, Scene* scene);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

    /// As `lua_call` with all results. If that raises an error, the stack is left to whoever
    /// catches it, as restoring it would drop the error's value.
    void call(int arguments);

  private:
    Binding* binding_;
    Scene* outer_;
    int top_;
    bool is_calling_ = false;
  };

  /// Refuses all change for its lifetime, as a graph search holds iterators into the world.
  class Lock {
  public:
    explicit Lock(Binding& binding) : binding_(&binding) { ++binding.locks_; }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { --binding_->locks_; }

  private:
    Binding* binding_;
  };

  void push(const Value& value);
  void push(const EntityId& entity) {
    if (entity.name().is_short()) {
      const RecentHandle& recent = recent_handle(entity);
      if (entity.name().is_same_short(recent.entity.name()) && recent.key != LUA_NOREF) {
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, recent.key);
        return;
      }
    }
    push_through_table(entity);
  }
  /// As push(), but the cards of a deck share one userdata for the same map.
  void push_detail(const Value& detail);
  /// For the userdata of a list or map that is being collected.
  void release(const Value& value);
  void push_world() { lua_rawgeti(lua_, LUA_REGISTRYINDEX, world_); }
  /// Pushes the table of `world`'s methods, so that some can be replaced before any script runs.
  void push_world_methods();
  /// As a new, plain table.
  template <typename Range>
  void push_sequence(const Range& items) {
    Sandbox::charge(lua_, 4 * static_cast<std::int64_t>(items.size()));
    lua_createtable(lua_, static_cast<int>(items.size()), 0);
    lua_Integer index = 0;
    for (const auto& item : items) {
      push(item);
      lua_rawseti(lua_, -2, ++index);
    }
  }

  // Each of these throws an Error that says `what` the value was meant to be.

  /// A table whose keys are 1 to n, or none, is a list. Any other is a map.
  Value value_at(int index) {
    items_read_ = 0;
    return value_at(index, 1);
  }
  std::vector<Value> list_at(int index, std::string_view what);
  std::vector<Stat> stats_at(int index);
  /// An entity, or the name of one.
  EntityId entity_at(int index, std::string_view what);
  /// One such, or a list of them.
  std::vector<EntityId> entities_at(int index, std::string_view what);
  Text text_at(int index, std::string_view what) const;
  std::int64_t integer_at(int index, std::string_view what) const;

  /// Null unless the value is such a userdata.
  const EntityId* handle_at(int index) const;
  const Value* frozen_at(int index) const;
  /// Whether a script takes the value for a table: it is one, or a list or a map.
  bool is_table(int index) const { return lua_istable(lua_, index) || frozen_at(index) != nullptr; }

  /// Pushes a field of the options table at `index`, which may be absent, and returns its type.
  int push_field(int index, const char* name);
  /// Throws an Error if the table at `index`, which may be absent, has a field that is not known.
  void check_fields(int index, const std::vector<std::string>& known);

  [[noreturn]] void refuse(int index, std::string_view what, std::string_view wanted) const;

private:
  struct Handles;

  struct RecentHandle {
    EntityId entity;
    int key = LUA_NOREF;
  };

  RecentHandle& recent_handle(const EntityId& entity) {
    constexpr unsigned to_the_top_byte = 56;
    return recent_handles_[entity.name().table_hash() >> to_the_top_byte];
  }

  void push_through_table(const EntityId& entity);
  void push_frozen(const Value& value);

  [[noreturn]] static void refuse_without_scene();
  [[noreturn]] static void refuse_without_world();

  Value table_at(int index, std::size_t depth);
  Value value_at(int index, std::size_t depth);
  /// The usual case of stats_at(), without making a map on the way.
  std::optional<std::vector<Stat>> plain_stats_at(int index);
  int key_of_handle(const EntityId& entity);
  void forget_handles();

  std::unique_ptr<Handles> handles_;
  /// Some of those, where they are found with one comparison.
  std::array<RecentHandle, 256> recent_handles_{};
  std::unique_ptr<Tracer> tracer_;
  Sandbox sandbox_;
  lua_State* lua_;
  Scene* scene_ = nullptr;
  std::size_t memory_budget_;
  /// Of the value that is being read, as Extent counts them.
  std::size_t items_read_ = 0;
  int locks_ = 0;
  int entity_metatable_ = LUA_NOREF;
  int frozen_metatable_ = LUA_NOREF;
  int world_ = LUA_NOREF;
  Value last_detail_;
  int last_detail_key_ = LUA_NOREF;
};

}  // namespace elsewhen
