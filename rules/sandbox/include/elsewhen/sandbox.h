#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <lua.hpp>

#include "elsewhen/budgets.h"
#include "elsewhen/error.h"

namespace elsewhen {

class Tracer;

struct Script {
  std::string path;  ///< As errors and effects name it: `game.lua`.
  std::string text;
};

/// A Lua interpreter for other people's code. A script in it reaches nothing outside, stops within
/// its budgets, gives the same answers on every run, and cannot keep state between calls. It knows
/// nothing of worlds or cards.
///
/// The host protects the metatables of its userdata with `__metatable`. A userdata that serves as a
/// key needs a `__tostring`, which orders it. One with `__frozen = true` in its metatable, and with
/// `__index`, `__len`, `__pairs` and a failing `__newindex`, passes for a table in scripts.
///
/// One thread at a time may use it.
class Sandbox {
public:
  /// What the program does for the scripts. Each part may be left out.
  struct Host {
    /// The script for `require "a.b"`, if there is one. Asked once a module, and only during run().
    std::function<std::optional<Script>(const std::string& module)> find_module{};
    /// Takes each line that a script prints.
    std::function<void(std::string_view line)> print{};
    /// Serves `math.random`, with the same arguments and results.
    lua_CFunction random = nullptr;
    /// Asked as instructions are counted. A yes ends all running calls with ErrorKind::stopped.
    std::function<bool()> should_stop{};
    /// How large the thing is that the script works on, for TimeLimit. Asked only in a long call.
    std::function<std::size_t()> size_of_task{};
  };

  Sandbox(const Budgets& budgets, Host host);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// The sandbox owns it.
  lua_State* lua() const { return lua_; }

  // Loading. After seal(), these four throw an Error of kind `bad_request`.

  /// Pops a value, and makes it what `require(module)` returns.
  void provide(const std::string& module);

  /// Pops a function, and returns its key in the registry. All functions that the host will call()
  /// are kept in this way before seal().
  int keep();

  /// Pushes a script's top level as a function. Throws as run() does if it is not Lua.
  void compile(const Script& script);

  /// Runs a script's top level. Throws an Error of kind `bad_input` that names file and line.
  void run(const Script& script);

  /// Ends loading. From here on, a call that changes a global, a local of the top level, or a table
  /// that these or the kept functions reach fails with an Error of kind `hidden_state`.
  /// Throws such an Error itself if they reach an iterator, which changes whenever it is used.
  void seal();

  // Calling.

  /// As `lua_call`, but a failure pops the function and its arguments and throws an Error whose
  /// `where` is the script's `file:line`. Its kind is `card_failed`, or `hidden_state`, or that of
  /// an Error which a guarded() function threw with a `where` of its own. Calls may nest, and then
  /// share the budget of the outermost. The sandbox stays usable after any failure.
  ///
  /// Outside call() and run() the memory budget is not enforced, so pushing arguments never fails.
  void call(int arguments, int results);

  /// The two halves of a quicker call() of a kept function, between which its arguments are pushed.
  /// The first needs two free slots. One value of the sandbox's own stays on the stack, below the
  /// results.
  void prepare_call(int kept) const;
  void make_call(int arguments, int results);

  // Debugging.

  /// Lets a tracer follow all calls from the next on. It must outlive them; null ends it.
  void trace(Tracer* tracer);
  /// Asks Host::should_stop, if there is one.
  bool should_stop() const;
  /// The text of a script that has been compiled. Never null: empty if none has that path.
  std::shared_ptr<const std::string> text_of(const std::string& path) const;

  // For the host's C functions, which scripts call.

  /// Pushes the plain table that holds the contents of the table at `index`, for `lua_next` and raw
  /// reads: seal() leaves a table empty to those. Any value that is not a sealed table is pushed as
  /// it is. The result must not be changed, nor handed to a script.
  static void push_contents(lua_State* lua, int index);

  /// Counts native work against the running call's budget, and raises a Lua error if it is spent,
  /// or if much is charged at once and the call's time is up.
  ///
  /// Each new table, closure and long string counts by itself, whoever makes it. Userdata are free,
  /// so the host may cache them without a call's count depending on earlier calls.
  static void charge(lua_State* lua, std::int64_t instructions);

  /// Raises a Lua error if the running call's time is up. For native work that may be slow.
  static void check_time(lua_State* lua);

  /// Raises a C++ exception as a Lua error, at the line of the script that is running.
  [[noreturn]] static void raise(lua_State* lua, const std::exception& failure);

private:
  struct State;
  std::unique_ptr<State> state_;
  lua_State* lua_ = nullptr;
};

/// Wraps a C function for Lua, which would otherwise swallow the text of a C++ exception.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
  try {
    return Function(lua);
  } catch (const std::exception& failure) {
    Sandbox::raise(lua, failure);
  }
}

}  // namespace elsewhen
