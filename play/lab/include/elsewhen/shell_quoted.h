#pragma once

#include <string>
#include <string_view>

namespace elsewhen {

/// The text in single quotes, which a POSIX shell, zsh and fish all read as one word.
inline std::string shell_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char byte : text) {
    if (byte == '\'') {
      quoted += R"('\'')";
    } else {
      quoted += byte;
    }
  }
  return quoted + "'";
}

}  // namespace elsewhen
