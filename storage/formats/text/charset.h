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

/// The bytes as they are if they are UTF-8, and else as decode_text() reads them. A reference of
/// XML such as `&#xD800;` can spell what is no character, even in a file that has been decoded.
std::string as_utf8(std::string_view bytes);

/// The longest start of UTF-8 text that has at most so many bytes and splits no character.
std::string_view utf8_prefix(std::string_view text, std::size_t most_bytes);

/// For a name that the user gave, and that iconv does not know.
Error unknown_encoding(std::string_view name);

/// The warning for a conversion that had bad bytes.
std::string bad_bytes_in(std::string_view encoding);

}  // namespace elsewhen
