#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/sandbox.h"
#include "elsewhen/time_limit.h"

#include "block_cache.h"
#include "stack.h"

namespace elsewhen::sandbox {

/// A table in the registry for notes that last until the outermost call ends.
struct CallNotes {
  int table = LUA_NOREF;
  bool used = false;
};

/// An allocation that the memory budget refused. Lua collects garbage, and then asks once more.
struct Refusal {
  const void* block = nullptr;
  std::size_t size = 0;
  std::string where;
};

/// An Error that travels through Lua as its text, so that `pcall` gives a script a string.
struct RaisedError {
  std::string text;
  Error error;
};

/// What the parts of one sandbox share. Its `lua_State` points here.
struct Interpreter {
  Budgets budgets;
  Sandbox::Host host;
  lua_State* lua = nullptr;
  Tracer* tracer = nullptr;

  int depth = 0;  ///< How many calls of the host are running.
  bool loading = false;
  bool sealed = false;

  std::int64_t instructions_left = 0;
  /// How many instructions lie between two hooks, and how many have run since the last were
  /// charged.
  int stride = 0;
  int uncharged = 0;
  TimeLimit time;
  bool is_out_of_time = false;
  /// No string that Lua still holds is longer, unless all are short of being huge.
  std::size_t longest_string = 0;
  std::size_t memory_used = 0;
  BlockCache blocks;
  std::optional<Refusal> refusal;
  /// Where the stack was last kept from moving during a `..`.
  std::optional<std::string> pinned_at;
  bool has_allocated_since_pin = true;

  /// A spent budget, or the host's wish to stop. It ends all running calls, and no script can catch
  /// it.
  std::optional<Error> exhaustion;
  /// A write to a sealed table. It ends the innermost call, and no script can catch it.
  std::optional<Error> violation;
  std::optional<RaisedError> raised;
  /// Where the message handler leaves the failure of the innermost call.
  std::unique_ptr<Error>* failure = nullptr;

  std::vector<std::string> script_paths;
  std::map<std::string, std::shared_ptr<const std::string>> script_texts;
  std::map<std::string, std::optional<Script>> found_modules;
  std::vector<std::string> modules_being_loaded;

  // Keys in the registry.
  std::vector<int> kept;
  int modules = LUA_NOREF;         ///< From a name to what `require` returns.
  int weak_keys = LUA_NOREF;       ///< The metatable of the sandbox's own weak tables.
  int owners = LUA_NOREF;          ///< From the contents of a sealed table to that table.
  int host_iterators = LUA_NOREF;  ///< The set of closures that a `__pairs` gave while loading.

  CallNotes traversals;  ///< From a table that `next` is walking to its keys in order.
  CallNotes metatables;  ///< The set of metatables that could still be given a `__mode`.
  CallNotes classes;     ///< From sealed contents to their `__index` before `self.__index = self`.
};

/// Lets the two find each other.
inline void attach(Interpreter& interpreter, lua_State* lua) {
  interpreter.lua = lua;
  void* address = &interpreter;
  std::memcpy(lua_getextraspace(lua), static_cast<void*>(&address), sizeof address);
}

inline Interpreter& interpreter_of(lua_State* lua) {
  void* address = nullptr;
  std::memcpy(static_cast<void*>(&address), lua_getextraspace(lua), sizeof address);
  return *static_cast<Interpreter*>(address);
}

/// Pushes the table of the notes, to write in it.
inline void push_notes(lua_State* lua, CallNotes& notes) {
  notes.used = true;
  push_registered(lua, notes.table);
}

}  // namespace elsewhen::sandbox
