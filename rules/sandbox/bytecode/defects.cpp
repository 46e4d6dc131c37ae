#include "defects.h"

#include <algorithm>
#include <array>
#include <utility>

namespace elsewhen::sandbox {
namespace {

/// Whether the result owes nothing to a chain: moves, loads, new tables, arithmetic, calls and
/// closures.
bool starts_anew(Opcode opcode) {
  constexpr std::array<std::pair<Opcode, Opcode>, 7> ranges{{
      {Opcode::move, Opcode::get_upvalue},
      {Opcode::get_from_upvalue, Opcode::get_from_upvalue},
      {Opcode::get_index, Opcode::get_index},
      {Opcode::new_table, Opcode::shift_right},
      {Opcode::negate, Opcode::concatenate},
      {Opcode::call, Opcode::call},
      {Opcode::closure, Opcode::more_arguments},
  }};
  return std::ranges::any_of(ranges, [opcode](const auto& range) {
    return opcode >= range.first && opcode <= range.second;
  });
}

bool has_opcode(std::span<const Instruction> code, std::size_t at, Opcode opcode) {
  return at < code.size() && opcode_of(code[at]) == opcode;
}

/// Makes the `close` after a loop reach down to the loop's own values.
bool mend_unclosed_loop(std::span<Instruction> code, std::size_t at) {
  if (!has_opcode(code, at, Opcode::iterate_again) || !has_opcode(code, at + 1, Opcode::close)) {
    return false;
  }
  const Instruction first_of_loop = operand_of(code[at], Operand::a);
  if (operand_of(code[at + 1], Operand::a) <= first_of_loop) {
    return false;
  }
  code[at + 1] = make_instruction(Opcode::close, first_of_loop);
  return true;
}

/// Moves the loading of the table behind the two instructions that make the key.
bool mend_skipped_upvalue(std::span<Instruction> code, std::size_t at) {
  if (!has_opcode(code, at, Opcode::jump) || !has_opcode(code, at + 1, Opcode::get_upvalue) ||
      !has_opcode(code, at + 2, Opcode::load_false_and_skip)) {
    return false;
  }
  const std::span<Instruction> three = code.subspan(at + 1, 3);
  std::ranges::rotate(three, three.begin() + 1);
  code[at] = one_step_shorter(code[at]);
  return true;
}

}  // namespace

std::optional<std::size_t> find_long_chain(std::span<const Instruction> code) {
  // For each register, how many fields in a row led to its value.
  std::array<int, largest_operand + 1> lengths{};
  for (std::size_t at = 0; at < code.size(); ++at) {
    const auto length = [&](Operand operand) -> int& {
      return lengths.at(operand_of(code[at], operand));
    };
    const Opcode opcode = opcode_of(code[at]);
    if (opcode == Opcode::get_table) {
      length(Operand::a) = 1 + std::max(length(Operand::b), length(Operand::c));
    } else if (opcode == Opcode::get_field) {
      length(Operand::a) = 1 + length(Operand::b);
    } else if (starts_anew(opcode)) {
      length(Operand::a) = 0;
    }
    if (length(Operand::a) > longest_chain) {
      return at;
    }
  }
  return std::nullopt;
}

bool mend(std::span<Instruction> code) {
  bool has_changed = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (mend_unclosed_loop(code, at) || mend_skipped_upvalue(code, at)) {
      has_changed = true;
    }
  }
  return has_changed;
}

}  // namespace elsewhen::sandbox
