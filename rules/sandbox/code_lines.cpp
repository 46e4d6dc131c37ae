#include <string>

#include "elsewhen/sandbox.h"
#include "elsewhen/tracer.h"

#include "bytecode/dump.h"

namespace elsewhen {

CodeLines code_lines(std::string_view text) {
  Sandbox scratch({}, {});
  scratch.compile({"script", std::string(text)});
  return sandbox::lines_with_code(scratch.lua());
}

}  // namespace elsewhen
