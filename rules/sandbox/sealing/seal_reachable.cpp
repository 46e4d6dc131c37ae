#include "seal_reachable.h"

#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "library/pattern_library.h"
#include "tables/key_order.h"
#include "tables/sealed_tables.h"
#include "tables/traversal.h"

namespace elsewhen::sandbox {
namespace {

/// The tables and functions that outlive loading. It searches breadth first and in the order of
/// keys, so each gets its shortest name, and the same one on every run.
class Survivors {
public:
  explicit Survivors(Interpreter& interpreter)
      : interpreter_(&interpreter), lua_(interpreter.lua), list_(lua_gettop(lua_) + 1) {
    lua_newtable(lua_);
  }
  ~Survivors() { lua_settop(lua_, list_ - 1); }
  Survivors(const Survivors&) = delete;
  Survivors& operator=(const Survivors&) = delete;

  void find() {
    add_roots();
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      const Label label = labels_[i];
      if (push(i) == LUA_TTABLE) {
        add_fields(label);
      } else if (lua_iscfunction(lua_, -1) == 0) {
        add_upvalues();
      } else {
        refuse_iterator(label);
      }
      lua_pop(lua_, 1);
    }
  }

  UpvalueWatch seal() {
    UpvalueWatch watch;
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      if (push(i) == LUA_TTABLE) {
        seal_table(lua_, -1, labels_[i].name);
      } else if (lua_iscfunction(lua_, -1) == 0) {
        watch.add_function(lua_);
      }
      lua_pop(lua_, 1);
    }
    return watch;
  }

private:
  struct Label {
    std::string name;
    std::string where{};  ///< The function through which it was reached, or else the script.
  };

  int push(std::size_t i) { return lua_rawgeti(lua_, list_, static_cast<lua_Integer>(i) + 1); }

  bool top_is_new() const {
    return (lua_istable(lua_, -1) || lua_isfunction(lua_, -1)) &&
           !seen_.contains(lua_topointer(lua_, -1));
  }

  /// Pops a value.
  void add(Label label) {
    if (!top_is_new()) {
      lua_pop(lua_, 1);
      return;
    }
    seen_.insert(lua_topointer(lua_, -1));
    labels_.push_back(std::move(label));
    lua_rawseti(lua_, list_, static_cast<lua_Integer>(labels_.size()));
  }

  void add_roots() {
    const std::vector<std::string>& paths = interpreter_->script_paths;
    const std::string script = paths.empty() ? "" : paths.front();
    lua_pushglobaltable(lua_);
    add({.name = "", .where = script});
    for (const int key : interpreter_->kept) {
      push_registered(lua_, key);
      add({.name = "a card", .where = script});
    }
    push_registered(lua_, interpreter_->modules);
    const lua_Integer count = push_keys_for_naming(lua_, -1);
    for (lua_Integer i = 1; i <= count; ++i) {
      lua_rawgeti(lua_, -1, i);
      std::string module(string_at(lua_, -1));
      lua_rawget(lua_, -3);
      add({.name = module.empty() ? "a module" : std::move(module), .where = script});
    }
    lua_pop(lua_, 2);
    // Strings lead to their library even if no name does.
    lua_pushliteral(lua_, "");
    luaL_getmetafield(lua_, -1, "__index");
    add({.name = "string", .where = script});
    lua_pop(lua_, 1);
  }

  void add_fields(const Label& label) {
    const int table = lua_gettop(lua_);
    const lua_Integer count = push_keys_for_naming(lua_, table);
    for (lua_Integer i = 1; i <= count; ++i) {
      lua_rawgeti(lua_, table + 1, i);
      lua_pushvalue(lua_, -1);
      lua_rawget(lua_, table);
      if (top_is_new()) {
        add({.name = field_name(lua_, label.name, table + 2), .where = label.where});
      } else {
        lua_pop(lua_, 1);
      }
      if (top_is_new()) {
        add({.name = wrapped("key", label.name), .where = label.where});
      }
      lua_settop(lua_, table + 1);
    }
    if (lua_getmetatable(lua_, table) != 0) {
      add({.name = wrapped("metatable", label.name), .where = label.where});
    }
    lua_settop(lua_, table);
  }

  static std::string wrapped(std::string_view role, const std::string& owner) {
    if (owner.starts_with('(')) {
      return fmt::format("(a {})", role);
    }
    return fmt::format("(a {} of {})", role, owner.empty() ? "_G" : owner);
  }

  void add_upvalues() {
    lua_Debug function{};
    lua_pushvalue(lua_, -1);
    lua_getinfo(lua_, ">Su", &function);
    const std::string where = fmt::format("{}:{}", script_path(function), function.linedefined);
    const int count = function.nups;
    for (int upvalue = 1; upvalue <= count; ++upvalue) {
      const char* name = lua_getupvalue(lua_, -1, upvalue);
      add({.name = name, .where = where});
    }
  }

  void refuse_iterator(const Label& label) const {
    if (is_pairs_iterator(lua_, -1) || is_gmatch_iterator(lua_, -1)) {
      throw Error(ErrorKind::hidden_state,
                  fmt::format("'{}' is an iterator, which would keep its position from one card to "
                              "the next",
                              label.name),
                  {.where = label.where, .advice = "Make it inside the card that uses it."});
    }
  }

  Interpreter* interpreter_;
  lua_State* lua_;
  int list_;  ///< The index on the stack of the list of values, which labels_ runs beside.
  std::vector<Label> labels_;
  std::unordered_set<const void*> seen_;
};

}  // namespace

UpvalueWatch seal_reachable(Interpreter& interpreter) {
  Survivors survivors(interpreter);
  survivors.find();
  return survivors.seal();
}

}  // namespace elsewhen::sandbox
