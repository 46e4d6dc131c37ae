#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace elsewhen {

struct LineDiff {
  std::size_t first_line = 0;  ///< Of the old text, from 1.
  std::vector<std::string> lines{};
};

/// The first few places where two playthroughs differ, each under its turn and move. It has no
/// lines if they are the same but for spaces at the ends of lines and blank lines at the end.
LineDiff first_differences(std::string_view old_text, std::string_view new_text);

}  // namespace elsewhen
