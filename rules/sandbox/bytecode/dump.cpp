#include "dump.h"

#include <cstdint>
#include <cstring>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "elsewhen/error.h"

#include "defects.h"
#include "instructions.h"

namespace elsewhen::sandbox {
namespace {

/// The signature, version, format, check bytes, three sizes, two samples and a count of upvalues.
constexpr std::size_t header_size =
    4 + 1 + 1 + 6 + 3 + sizeof(lua_Integer) + sizeof(lua_Number) + 1;

int collect(lua_State* /*lua*/, const void* bytes, std::size_t size, void* dump) {
  static_cast<std::string*>(dump)->append(static_cast<const char*>(bytes), size);
  return 0;
}

/// Of the function that begins at `line`, without those within it.
std::vector<UpvalueAssignment> assignments_in(std::span<const Instruction> code, int line) {
  std::vector<UpvalueAssignment> assignments;
  for (const Instruction instruction : code) {
    if (opcode_of(instruction) == Opcode::set_upvalue) {
      const auto upvalue = static_cast<int>(operand_of(instruction, Operand::b));
      assignments.push_back({.upvalue = upvalue + 1, .line = line});
    }
  }
  return assignments;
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
    const std::vector<Instruction> code = read_code();
    const std::optional<std::size_t> long_chain = find_long_chain(code);
    if (long_chain) {
      defects_.line_of_long_chain = line;
    }
    std::vector<UpvalueAssignment> assignments = assignments_in(code, line);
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

  /// The instructions of a function, which are mended where they lie too.
  std::vector<Instruction> read_code() {
    std::vector<Instruction> code(read_count());
    const std::size_t start = read_;
    const std::string_view bytes = take(code.size() * sizeof(Instruction));
    std::memcpy(code.data(), bytes.data(), bytes.size());
    if (mend(code)) {
      std::memcpy(&bytes_[start], code.data(), bytes.size());
      defects_.is_miscompiled = true;
    }
    return code;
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

}  // namespace

std::vector<UpvalueAssignment> upvalue_assignments(lua_State* lua) {
  return Dump(lua, Dump::Lines::stripped).assignments();
}

CodeLines lines_with_code(lua_State* lua) {
  return Dump(lua, Dump::Lines::kept).lines();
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

}  // namespace elsewhen::sandbox
