#pragma once

#include <cstdint>

#include <lua.hpp>

/// The instructions of Lua's virtual machine, which its public headers do not describe.
namespace elsewhen::sandbox {

static_assert(LUA_VERSION_NUM == 504, "Each version of Lua has a bytecode of its own.");

using Instruction = std::uint32_t;

/// Those that the sandbox looks for, or that bound a range which it looks for.
enum class Opcode : std::uint8_t {
  move = 0,
  load_false_and_skip = 6,
  get_upvalue = 9,
  set_upvalue = 10,
  get_from_upvalue = 11,
  get_table = 12,
  get_index = 13,
  get_field = 14,
  new_table = 19,
  shift_right = 45,
  negate = 49,
  concatenate = 53,
  close = 54,
  jump = 56,
  call = 68,
  iterate_again = 77,
  closure = 79,
  more_arguments = 80,
};

/// The value of each is its lowest bit in an instruction.
enum class Operand : std::uint8_t { a = 7, b = 16, c = 24 };

inline constexpr Instruction largest_operand = 0xFF;

constexpr Opcode opcode_of(Instruction instruction) {
  return static_cast<Opcode>(instruction & 0x7FU);
}

constexpr Instruction operand_of(Instruction instruction, Operand operand) {
  return (instruction >> static_cast<unsigned>(operand)) & largest_operand;
}

/// An instruction whose other operands are 0.
constexpr Instruction make_instruction(Opcode opcode, Instruction operand_a) {
  return static_cast<Instruction>(opcode) | (operand_a << static_cast<unsigned>(Operand::a));
}

/// A jump's distance begins where the operand A of other instructions does.
constexpr Instruction one_step_shorter(Instruction jump) {
  return jump - (Instruction{1} << static_cast<unsigned>(Operand::a));
}

}  // namespace elsewhen::sandbox
