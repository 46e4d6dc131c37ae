#include "elsewhen/sandbox.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/c_locale.h"

#include "library/libraries.h"
#include "message_handler.h"
#include "runtime/allocator.h"
#include "runtime/compiling.h"
#include "runtime/error_messages.h"
#include "runtime/interpreter.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "sealing/seal_reachable.h"
#include "sealing/upvalue_watch.h"
#include "tables/sealed_tables.h"
#include "tables/weak_tables.h"

namespace elsewhen {
namespace sandbox {
namespace {

/// Room on the stack for the sandbox's own work around a call.
constexpr int working_slots = 12;

struct CloseLua {
  void operator()(lua_State* lua) const { lua_close(lua); }
};

/// Lua would end the process after an error outside any call, such as in a metamethod that the
/// host set off.
int throw_instead_of_aborting(lua_State* lua) {
  const bool has_message = lua_type(lua, -1) == LUA_TSTRING;
  throw error_from_message(interpreter_of(lua), has_message ? string_at(lua, -1) : "", "");
}

/// Makes the tables that the parts of the sandbox keep in the registry.
void register_tables(Interpreter& interpreter) {
  lua_State* lua = interpreter.lua;
  interpreter.weak_keys = reserve_weak_tables(lua);
  for (int* key : {&interpreter.modules, &interpreter.owners, &interpreter.metatables.table,
                   &interpreter.classes.table}) {
    lua_newtable(lua);
    *key = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  for (int* key : {&interpreter.host_iterators, &interpreter.traversals.table}) {
    push_table_with_weak_keys(lua);
    *key = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
}

/// Pops a new table to take the place of the notes.
void replace_notes(lua_State* lua, CallNotes& notes) {
  lua_rawseti(lua, LUA_REGISTRYINDEX, notes.table);
  notes.used = false;
}

/// Clears what the outermost call has left behind, and returns the error if that shows one.
std::optional<Error> clear_notes(Interpreter& interpreter) {
  lua_State* lua = interpreter.lua;
  std::optional<Error> error;
  if (interpreter.traversals.used) {
    push_table_with_weak_keys(lua);
    replace_notes(lua, interpreter.traversals);
  }
  if (interpreter.classes.used) {
    restore_classes(interpreter);
    lua_newtable(lua);
    replace_notes(lua, interpreter.classes);
  }
  if (interpreter.metatables.used) {
    error = find_weak_table(interpreter);
    // Until seal(), the metatables of one call are still there for the next to change.
    if (interpreter.sealed || error) {
      lua_newtable(lua);
      replace_notes(lua, interpreter.metatables);
    }
  }
  return error;
}

/// One call of the host's.
struct Call {
  int base = 0;   ///< The index of the message handler, which lies below the function.
  int depth = 0;  ///< How many others it runs within.
  const void* function = nullptr;
  bool succeeded = false;
  std::unique_ptr<Error> failure{};  ///< As the message handler recorded it.
};

Error stack_overflow(const Interpreter& interpreter) {
  return error_from_message(interpreter, "stack overflow", running_line(interpreter.lua));
}

bool has_leftovers(const Interpreter& interpreter) {
  return interpreter.exhaustion || interpreter.violation || interpreter.traversals.used ||
         interpreter.classes.used || interpreter.metatables.used;
}

/// Of all that went wrong while the call ran, the failure that counts.
std::optional<Error> take_failure(Interpreter& interpreter, const Call& call) {
  if (!call.succeeded) {
    settle_refusal(interpreter);
  }
  std::optional<Error> violation = std::exchange(interpreter.violation, std::nullopt);
  if (interpreter.exhaustion) {
    return interpreter.exhaustion;
  }
  if (violation) {
    return violation;
  }
  if (call.succeeded && lua_checkstack(interpreter.lua, working_slots) != 0) {
    return std::nullopt;
  }
  // With no room left on the stack, not even the handler runs.
  return call.failure ? *call.failure : stack_overflow(interpreter);
}

/// Undoes what the call has left behind, and throws if it has failed in any way.
void finish_call(Interpreter& interpreter, const UpvalueWatch& watch, const Call& call) {
  lua_State* lua = interpreter.lua;
  std::optional<Error> failure = take_failure(interpreter, call);
  if (failure) {
    lua_settop(lua, call.base - 1);
  }
  if (!watch.empty()) {
    if (auto changed = watch.restore(lua, call.depth, call.function); changed && !failure) {
      failure = std::move(changed);
    }
  }
  if (call.depth == 0) {
    if (auto weak = clear_notes(interpreter); weak && !failure) {
      failure = std::move(weak);
    }
  }
  if (!failure) {
    return;
  }
  lua_settop(lua, call.base - 1);
  if (call.depth == 0 && interpreter.refusal) {
    // Dead slots of the stack would keep the garbage alive once the next call's frame is on them.
    lua_gc(lua, LUA_GCCOLLECT);
  }
  throw Error(*failure);
}

void require_unsealed(const Interpreter& interpreter, std::string_view what) {
  if (interpreter.sealed) {
    throw Error(ErrorKind::bad_request, fmt::format("{} only while the game loads", what));
  }
}

void reserve_stack(lua_State* lua, int slots) {
  if (lua_checkstack(lua, slots) == 0) {
    throw stack_overflow(interpreter_of(lua));
  }
}

}  // namespace
}  // namespace sandbox

struct Sandbox::State {
  sandbox::Interpreter interpreter;
  sandbox::UpvalueWatch watch;
  /// Last, as closing Lua calls the allocator, which uses the interpreter.
  std::unique_ptr<lua_State, sandbox::CloseLua> lua;
};

Sandbox::Sandbox(const Budgets& budgets, Host host) : state_(std::make_unique<State>()) {
  sandbox::Interpreter& interpreter = state_->interpreter;
  interpreter.budgets = budgets;
  interpreter.host = std::move(host);
  state_->lua.reset(lua_newstate(sandbox::allocate, &interpreter));
  if (!state_->lua) {
    throw Error(ErrorKind::card_failed, "there is not enough memory to start Lua");
  }
  lua_ = state_->lua.get();
  sandbox::attach(interpreter, lua_);
  lua_atpanic(lua_, sandbox::throw_instead_of_aborting);
  sandbox::register_tables(interpreter);
  sandbox::open_libraries(interpreter);
  sandbox::start_meter(interpreter);
}

Sandbox::~Sandbox() = default;

void Sandbox::provide(const std::string& module) {
  sandbox::require_unsealed(state_->interpreter, "a module can be provided");
  sandbox::push_registered(lua(), state_->interpreter.modules);
  lua_insert(lua(), -2);
  lua_setfield(lua(), -2, module.c_str());
  lua_pop(lua(), 1);
}

int Sandbox::keep() {
  sandbox::require_unsealed(state_->interpreter, "a function can be kept");
  return state_->interpreter.kept.emplace_back(luaL_ref(lua(), LUA_REGISTRYINDEX));
}

void Sandbox::compile(const Script& script) {
  sandbox::require_unsealed(state_->interpreter, "a script can be run");
  sandbox::reserve_stack(lua(), sandbox::working_slots);
  const InCLocale locale;
  sandbox::push_compiled(state_->interpreter, script);
}

void Sandbox::run(const Script& script) {
  sandbox::Interpreter& interpreter = state_->interpreter;
  compile(script);
  const bool was_loading = std::exchange(interpreter.loading, true);
  try {
    call(0, 0);
  } catch (const Error& error) {
    interpreter.loading = was_loading;
    const ErrorKind kind = is_interruption(error) ? error.kind() : ErrorKind::bad_input;
    throw error.retold(kind, error.cause()).or_at(script.path);
  }
  interpreter.loading = was_loading;
}

void Sandbox::seal() {
  sandbox::Interpreter& interpreter = state_->interpreter;
  if (interpreter.sealed) {
    return;
  }
  if (interpreter.depth > 0) {
    throw Error(ErrorKind::bad_request, "a sandbox cannot be sealed while a script runs");
  }
  sandbox::reserve_stack(lua(), 2 * LUA_MINSTACK);
  const InCLocale locale;
  state_->watch = sandbox::seal_reachable(interpreter);
  if (!state_->watch.empty()) {
    state_->watch.remember(lua(), 0);
  }
  interpreter.sealed = true;
  interpreter.found_modules.clear();
  lua_newtable(lua());
  sandbox::replace_notes(lua(), interpreter.metatables);
}

void Sandbox::call(int arguments, int results) {
  const int base = lua_gettop(lua()) - arguments;
  if (lua_checkstack(lua(), 1) == 0) {
    lua_settop(lua(), base - 1);
    throw sandbox::stack_overflow(state_->interpreter);
  }
  lua_pushcfunction(lua(), sandbox::record_failure);
  lua_insert(lua(), base);
  make_call(arguments, results);
  lua_remove(lua(), base);
}

void Sandbox::prepare_call(int kept) const {
  lua_pushcfunction(lua(), sandbox::record_failure);
  sandbox::push_registered(lua(), kept);
}

void Sandbox::make_call(int arguments, int results) {
  sandbox::Interpreter& interpreter = state_->interpreter;
  const sandbox::UpvalueWatch& watch = state_->watch;
  lua_State* lua = interpreter.lua;
  sandbox::Call call{.base = lua_gettop(lua) - arguments - 1, .depth = interpreter.depth};
  // For the outermost call the meter makes far more room than this.
  if (call.depth > 0 && lua_checkstack(lua, sandbox::working_slots + std::max(results, 0)) == 0) {
    lua_settop(lua, call.base - 1);
    throw sandbox::stack_overflow(interpreter);
  }
  if (call.depth == 0) {
    sandbox::start_meter(interpreter);
    interpreter.violation.reset();
    interpreter.raised.reset();
  }
  if (!watch.empty()) {
    call.function = lua_topointer(lua, call.base + 1);
    if (call.depth > 0) {
      watch.remember(lua, call.depth);
    }
  }

  const InCLocale locale;
  std::unique_ptr<Error>* outer_failure = std::exchange(interpreter.failure, &call.failure);
  interpreter.depth = call.depth + 1;
  call.succeeded = lua_pcall(lua, arguments, results, call.base) == LUA_OK;
  interpreter.depth = call.depth;
  interpreter.failure = outer_failure;
  if (!call.succeeded || !watch.empty() || sandbox::has_leftovers(interpreter)) {
    sandbox::finish_call(interpreter, watch, call);
  }
}

void Sandbox::trace(Tracer* tracer) {
  state_->interpreter.tracer = tracer;
}

bool Sandbox::should_stop() const {
  const auto& ask = state_->interpreter.host.should_stop;
  return ask && ask();
}

std::shared_ptr<const std::string> Sandbox::text_of(const std::string& path) const {
  const auto& texts = state_->interpreter.script_texts;
  const auto found = texts.find(path);
  return found != texts.end() ? found->second : std::make_shared<const std::string>();
}

void Sandbox::push_contents(lua_State* lua, int index) {
  luaL_checkstack(lua, 2, nullptr);
  sandbox::push_contents(lua, index);
}

void Sandbox::charge(lua_State* lua, std::int64_t instructions) {
  sandbox::charge(lua, std::max<std::int64_t>(instructions, 0));
  constexpr std::int64_t much = 10'000;
  if (instructions > much) {
    sandbox::check_time(lua);
  }
}

void Sandbox::check_time(lua_State* lua) {
  sandbox::check_time(lua);
}

void Sandbox::raise(lua_State* lua, const std::exception& failure) {
  sandbox::raise_exception(lua, failure);
}

}  // namespace elsewhen
