#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "instructions.h"

/// Code of one function that older releases of Lua could not safely run.
namespace elsewhen::sandbox {

/// To name what failed in `a.b.c`, Lua before 5.4.7 calls itself for each link, and reads the whole
/// function each time.
inline constexpr int longest_chain = 1'000;

/// The index of the first instruction that ends a longer chain of fields, if there is one.
std::optional<std::size_t> find_long_chain(std::span<const Instruction> code);

/// Corrects these mistakes of the compiler, and returns whether there were any.
///
/// - Before 5.4.5, a `for … in` that has a `break` and a closure leaves its fourth value unclosed.
///   The next `<close>` variable then writes outside the stack.
/// - Before 5.4.8, `t[a < b]` with an upvalue `t` jumps over the loading of `t`.
bool mend(std::span<Instruction> code);

}  // namespace elsewhen::sandbox
