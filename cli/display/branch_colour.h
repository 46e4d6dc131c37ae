#pragma once

#include <string_view>

#include "elsewhen/branch.h"

#include "console/line.h"

namespace elsewhen::cli {

/// Whether the text is a word, `#rgb` or `#rrggbb`.
bool is_colour(std::string_view text);

/// The branch's name, in its colour if a terminal has it.
Line branch_line(const BranchLabel& label);

}  // namespace elsewhen::cli
