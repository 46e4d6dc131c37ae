#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// Characters and their bytes.

namespace elsewhen {

/// Whether the bytes are well-formed UTF-8.
bool is_utf8(std::string_view bytes);

/// False for the second and later bytes of a character.
constexpr bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// Takes the first character off `bytes`. If they start with no well-formed one, it returns none
/// and takes nothing.
std::optional<char32_t> take_code_point(std::string_view& bytes);

void append_code_point(std::string& text, char32_t character);

/// How many columns of a terminal it takes: 0, 1 or 2.
std::size_t columns_of(char32_t character);

/// The longest start of the text that has at most that many bytes, and splits no character.
std::string_view utf8_prefix(std::string_view text, std::size_t most_bytes);

/// The text itself if it has at most that many bytes. Otherwise the characters that fit, and `…`.
std::string abridged(std::string_view text, std::size_t most_bytes);

}  // namespace elsewhen
