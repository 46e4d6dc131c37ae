#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/error.h"

namespace elsewhen {

struct Converted {
  std::string text;
  std::size_t bad_bytes = 0;  ///< Each has become a replacement character.
};

/// Text in an encoding that a file names. None if iconv does not know the name.
std::optional<Converted> to_utf8(std::string bytes, std::string_view encoding);

/// For a name that the user gave, and that iconv does not know.
Error unknown_encoding(std::string_view name);

/// The warning for a conversion that had bad bytes.
std::string bad_bytes_in(std::string_view encoding);

}  // namespace elsewhen
