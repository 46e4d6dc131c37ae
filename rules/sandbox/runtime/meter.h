#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>

#include "interpreter.h"

/// The budgets of instructions and of time.
namespace elsewhen::sandbox {

/// What native work counts as, in instructions that take about as long.
namespace cost {
constexpr std::int64_t element = 3;            ///< Reading or writing one element of a table.
constexpr std::int64_t object = 8;             ///< Making a table or closure, and collecting it.
constexpr std::int64_t library_call = 12;      ///< A call that makes a small string or table.
constexpr std::int64_t conversion = 60;        ///< Writing a number as text.
constexpr std::int64_t line = 1'000;           ///< Handing a printed line to the host.
constexpr std::int64_t error = 1'500;          ///< Unwinding the stack to a `pcall`.
constexpr std::int64_t overflow = 10'000'000;  ///< Growing the stack to its limit and back.

/// Bytes that are copied or compared in bulk.
constexpr std::int64_t bulk(std::size_t bytes) {
  return static_cast<std::int64_t>(bytes / 8);
}

/// Bytes that are looked at one by one.
constexpr std::int64_t scan(std::size_t bytes) {
  return static_cast<std::int64_t>(bytes / 2);
}
}  // namespace cost

/// One instruction that compares two strings of this size may take milliseconds.
inline constexpr std::size_t huge_block = std::size_t{512} << 10U;

/// The stack cannot move during a `__concat`, which every entity has: see is_stack_pinned(). So it
/// is grown ahead of need.
inline constexpr int spare_slots = 8'000;

/// Gives the outermost call its whole budget.
void start_meter(Interpreter& interpreter);

/// Starts to count a new batch of instructions. What has run of the last is never charged.
void start_batch(Interpreter& interpreter);

/// From here on every instruction fails, so that not even a `__close` gets anything done.
void halt(Interpreter& interpreter);

/// Ends all running calls with ErrorKind::stopped, at their next instruction.
void order_stop(Interpreter& interpreter);

/// Raises the error of a spent budget.
[[noreturn]] void stop_exhausted(lua_State* lua);

/// Raises it if the running call's time is up.
void check_time(lua_State* lua);

/// Halts if the time is up. It raises no error, so the allocator may call it.
void look_at_time(Interpreter& interpreter);

/// While it lives, native work is not counted. For work that is done once and then remembered.
class Uncharged {
public:
  explicit Uncharged(Interpreter& interpreter)
      : interpreter_(&interpreter), instructions_left_(interpreter.instructions_left) {
    interpreter.instructions_left = interpreter.budgets.instructions;
  }
  ~Uncharged() {
    // Work that fails is not remembered, and a script could ask for it again and again.
    if (std::uncaught_exceptions() > exceptions_) {
      const std::int64_t spent =
          interpreter_->budgets.instructions - interpreter_->instructions_left;
      interpreter_->instructions_left = std::max<std::int64_t>(instructions_left_ - spent, -1);
    } else {
      interpreter_->instructions_left = instructions_left_;
    }
  }
  Uncharged(const Uncharged&) = delete;
  Uncharged& operator=(const Uncharged&) = delete;

private:
  Interpreter* interpreter_;
  std::int64_t instructions_left_;
  int exceptions_ = std::uncaught_exceptions();
};

/// Counts native work, and raises the error of a spent budget if it is too much.
inline void charge(lua_State* lua, std::int64_t instructions) {
  Interpreter& interpreter = interpreter_of(lua);
  if (instructions <= interpreter.instructions_left) {
    interpreter.instructions_left -= instructions;
  } else if (interpreter.depth > 0) {
    stop_exhausted(lua);
  }
}

}  // namespace elsewhen::sandbox
