#include "bytecode.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "elsewhen/sandbox.h"
#include "elsewhen/tracer.h"

namespace elsewhen::sandbox {
namespace {

static_assert(LUA_VERSION_NUM == 504, "Each version of Lua has a bytecode of its own.");

using Instruction = std::uint32_t;
constexpr Instruction opcode_mask = 0x7F;
constexpr Instruction set_upvalue = 10;
constexpr Instruction concatenate = 53;
constexpr unsigned operand_b_shift = 16;
constexpr Instruction operand_b_mask = 0xFF;

/// The signature, version, format, check bytes, three sizes, two samples and a count of upvalues.
constexpr std::size_t header_size =
    4 + 1 + 1 + 6 + 3 + sizeof(lua_Integer) + sizeof(lua_Number) + 1;

constexpr unsigned operand_a_shift = 7;

/// For each register, how many fields in a row led to its value.
class Chains {
public:
  /// Takes a function's next instruction, and returns the length of the chain that it ends.
  int follow(Instruction instruction) {
    constexpr Instruction get_table = 12;
    constexpr Instruction get_field = 14;
    const auto operand = [&](unsigned shift) -> int& {
      return lengths_.at((instruction >> shift) & operand_b_mask);
    };
    const Instruction opcode = instruction & opcode_mask;
    int& target = operand(operand_a_shift);
    if (opcode == get_table || opcode == get_field) {
      target = 1 + std::max(operand(operand_b_shift), opcode == get_table ? operand(24) : 0);
    } else if (starts_anew(opcode)) {
      target = 0;
    }
    return target;
  }

private:
  /// Moves, loads, new tables, arithmetic, calls and closures.
  static bool starts_anew(Instruction opcode) {
    constexpr std::array<std::pair<Instruction, Instruction>, 7> ranges{
        {{0, 9}, {11, 11}, {13, 13}, {19, 45}, {49, 53}, {68, 68}, {79, 80}}};
    return std::ranges::any_of(ranges, [opcode](const auto& range) {
      return opcode >= range.first && opcode <= range.second;
    });
  }

  std::array<int, operand_b_mask + 1> lengths_{};
};

/// Corrects the mistakes that mend_code() names, and returns whether there were any.
bool mend(std::span<Instruction> code) {
  constexpr Instruction false_and_skip = 6;
  constexpr Instruction get_upvalue = 9;
  constexpr Instruction close = 54;
  constexpr Instruction jump = 56;
  constexpr Instruction loop_again = 77;
  constexpr Instruction operand_a = operand_b_mask << operand_a_shift;
  const auto is = [code](std::size_t at, Instruction opcode) {
    return at < code.size() && (code[at] & opcode_mask) == opcode;
  };
  bool has_changed = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (is(at, loop_again) && is(at + 1, close) &&
        (code[at + 1] & operand_a) > (code[at] & operand_a)) {
      code[at + 1] = close | (code[at] & operand_a);
      has_changed = true;
    } else if (is(at, jump) && is(at + 1, get_upvalue) && is(at + 2, false_and_skip)) {
      // The loading goes after the two instructions that make the key, and the jump is one shorter.
      const std::span<Instruction> three = code.subspan(at + 1, 3);
      std::ranges::rotate(three, three.begin() + 1);
      code[at] -= Instruction{1} << operand_a_shift;
      has_changed = true;
    }
  }
  return has_changed;
}

int collect(lua_State* /*lua*/, const void* bytes, std::size_t size, void* dump) {
  static_cast<std::string*>(dump)->append(static_cast<const char*>(bytes), size);
  return 0;
}

/// The function on top of the stack as `lua_dump` writes it, read through, and mended on the way.
class Dump {
public:
  enum class Lines : std::uint8_t { kept, stripped };

  Dump(lua_State* lua, Lines lines) {
    lua_dump(lua, collect, &bytes_, lines == Lines::stripped ? 1 : 0);
    take(header_size);
    std::vector<std::optional<int>> origins;
    assignments_ = read_function(origins);
    if (read_ != bytes_.size()) {
      throw unreadable();
    }
  }

  const std::string& bytes() const { return bytes_; }
  const std::vector<UpvalueAssignment>& assignments() const { return assignments_; }
  /// Of it and all functions within it, unless they are stripped.
  const CodeLines& lines() const { return lines_; }
  /// If the lines are stripped, that of a long chain is the first of its function.
  const Defects& defects() const { return defects_; }

private:
  /// The assignments of the next function. Leaves its upvalues' origins in `origins`.
  std::vector<UpvalueAssignment> read_function(std::vector<std::optional<int>>& origins) {
    skip_string();  // The source.
    const auto line = static_cast<int>(read_count());
    read_count();  // The last line.
    // Parameters, whether there are more, and the size of the frame.
    const bool takes_more = take(3)[1] != 0;
    std::optional<std::size_t> long_chain;
    std::vector<UpvalueAssignment> assignments = read_code(line, long_chain);
    skip_constants();
    origins = read_origins();
    for (std::size_t left = read_count(); left > 0; --left) {
      std::vector<std::optional<int>> inner_origins;
      for (const UpvalueAssignment& inner : read_function(inner_origins)) {
        if (const auto origin = inner_origins.at(static_cast<std::size_t>(inner.upvalue - 1))) {
          assignments.push_back({.upvalue = *origin, .line = inner.line});
        }
      }
    }
    read_lines(line, takes_more, long_chain);
    skip_names();
    return assignments;
  }

  static Error unreadable() {
    return {ErrorKind::bad_request, "this build of Lua has an unknown form of bytecode"};
  }

  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - read_) {
      throw unreadable();
    }
    return std::string_view(bytes_).substr(std::exchange(read_, read_ + size), size);
  }

  unsigned read_byte() { return static_cast<unsigned char>(take(1).front()); }

  /// Seven bits a byte, the highest first. The last byte has its top bit set.
  std::size_t read_count() {
    constexpr unsigned last = 0x80;
    std::size_t count = 0;
    unsigned byte = 0;
    while ((byte & last) == 0) {
      byte = read_byte();
      count = (count << 7U) | (byte & ~last);
    }
    return count;
  }

  void skip_string() {
    if (const std::size_t size_plus_one = read_count(); size_plus_one > 0) {
      take(size_plus_one - 1);
    }
  }

  /// Notes in `long_chain` the first instruction that ends one.
  std::vector<UpvalueAssignment> read_code(int line, std::optional<std::size_t>& long_chain) {
    std::vector<UpvalueAssignment> assignments;
    Chains chains;
    std::vector<Instruction> code(read_count());
    const std::size_t start = read_;
    const std::string_view bytes = take(code.size() * sizeof(Instruction));
    std::memcpy(code.data(), bytes.data(), bytes.size());
    if (mend(code)) {
      std::memcpy(&bytes_[start], code.data(), bytes.size());
      defects_.is_miscompiled = true;
    }
    for (std::size_t index = 0; index < code.size(); ++index) {
      const Instruction instruction = code[index];
      if (chains.follow(instruction) > longest_chain && !long_chain) {
        long_chain = index;
        defects_.line_of_long_chain = line;
      }
      if ((instruction & opcode_mask) == set_upvalue) {
        const auto upvalue = static_cast<int>((instruction >> operand_b_shift) & operand_b_mask);
        assignments.push_back({.upvalue = upvalue + 1, .line = line});
      }
    }
    return assignments;
  }

  void skip_constants() {
    constexpr unsigned type_mask = 0x0F;
    static_assert(sizeof(lua_Integer) == sizeof(lua_Number));
    for (std::size_t left = read_count(); left > 0; --left) {
      const unsigned type = read_byte() & type_mask;
      if (type == LUA_TNUMBER) {
        take(sizeof(lua_Number));
      } else if (type == LUA_TSTRING) {
        skip_string();
      }
    }
  }

  /// For each upvalue, which upvalue of the enclosing function it is, unless it is a local of that.
  std::vector<std::optional<int>> read_origins() {
    std::vector<std::optional<int>> origins(read_count());
    for (std::optional<int>& origin : origins) {
      const bool is_local = read_byte() != 0;
      const auto index = static_cast<int>(read_byte());
      take(1);  // Whether it is constant or to be closed.
      if (!is_local) {
        origin = index + 1;
      }
    }
    return origins;
  }

  /// Each instruction's line is a step from the one before, or else the next of a second list.
  void read_lines(int first_line, bool takes_more, std::optional<std::size_t> long_chain) {
    constexpr int see_second_list = 0x80;
    const std::string_view steps = take(read_count());
    read_count();  // The length of the second list.
    std::set<int>& lines = first_line == 0 ? lines_.top_level : lines_.in_functions;
    int line = first_line;
    bool is_traced = !takes_more;  // The instruction that gathers `...` is not.
    for (std::size_t index = 0; index < steps.size(); ++index) {
      if (const int step = static_cast<unsigned char>(steps[index]); step != see_second_list) {
        line += step < see_second_list ? step : step - 0x100;
      } else {
        read_count();  // The number of the instruction.
        line = static_cast<int>(read_count());
      }
      if (index == long_chain) {
        defects_.line_of_long_chain = line;
      }
      if (std::exchange(is_traced, true)) {
        lines.insert(line);
      }
    }
  }

  /// Those of the locals, each with where it starts and ends, and those of the upvalues.
  void skip_names() {
    for (std::size_t left = read_count(); left > 0; --left) {
      skip_string();
      read_count();
      read_count();
    }
    for (std::size_t left = read_count(); left > 0; --left) {
      skip_string();
    }
  }

  std::string bytes_;
  std::size_t read_ = 0;
  std::vector<UpvalueAssignment> assignments_;
  CodeLines lines_;
  Defects defects_;
};

/// Lua 5.4.4's own record of a frame, to which `lua_Debug::i_ci` points. Its API names a `__concat`
/// only until that makes a tail call, and takes as long to find each frame as that frame is deep.
struct CallInfo544 {
  const void* function;
  const void* top;
  const void* previous;
  const void* next;
  const Instruction* next_instruction;  ///< Only for a Lua function.
  std::array<std::intptr_t, 2> rest_of_union;
  int second_union;
  short results;
  unsigned short status;
};

}  // namespace

std::vector<UpvalueAssignment> upvalue_assignments(lua_State* lua) {
  return Dump(lua, Dump::Lines::stripped).assignments();
}

Defects find_defects(lua_State* lua) {
  const Defects found = Dump(lua, Dump::Lines::stripped).defects();
  return found.line_of_long_chain ? Dump(lua, Dump::Lines::kept).defects() : found;
}

bool mend_code(lua_State* lua) {
  const Dump dump(lua, Dump::Lines::kept);
  lua_pop(lua, 1);
  return luaL_loadbufferx(lua, dump.bytes().data(), dump.bytes().size(), "=mended", "b") == LUA_OK;
}

bool is_stack_pinned(lua_State* lua) {
  constexpr bool has_the_fault = LUA_VERSION_RELEASE_NUM <= 50404;
  constexpr unsigned is_native = 1U << 1U;
  constexpr unsigned is_in_hook = 1U << 3U;  // Its instruction has not begun then.
  lua_Debug innermost{};
  if (!has_the_fault || lua_getstack(lua, 0, &innermost) == 0) {
    return false;
  }
  CallInfo544 frame{};
  for (const void* record = innermost.i_ci; record != nullptr; record = frame.previous) {
    std::memcpy(&frame, record, sizeof frame);
    if ((frame.status & (is_native | is_in_hook)) == 0 &&
        (frame.next_instruction[-1] & opcode_mask) == concatenate) {
      return true;
    }
  }
  return false;
}

}  // namespace elsewhen::sandbox

elsewhen::CodeLines elsewhen::code_lines(std::string_view text) {
  Sandbox scratch({}, {});
  scratch.compile({"script", std::string(text)});
  return sandbox::Dump(scratch.lua(), sandbox::Dump::Lines::kept).lines();
}
