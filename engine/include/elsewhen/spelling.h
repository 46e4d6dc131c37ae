#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Letters, and the ways to spell one name. Unlike `<cctype>`, nothing here looks at the locale.

namespace elsewhen {

constexpr bool is_ascii_digit(char character) {
  return character >= '0' && character <= '9';
}

constexpr bool is_ascii_capital(char character) {
  return character >= 'A' && character <= 'Z';
}

constexpr bool is_ascii_letter(char character) {
  return is_ascii_capital(character) || (character >= 'a' && character <= 'z');
}

/// An ASCII letter or digit, or `_`.
constexpr bool is_word_character(char character) {
  return is_ascii_letter(character) || is_ascii_digit(character) || character == '_';
}

/// With ASCII and Latin-1 letters in lower case.
std::string lower_case(std::string_view text);

/// Without the spaces, no-break spaces, tabs and line breaks at either end.
std::string_view without_padding(std::string_view text);

/// With each letter and its accents as one character, as keyboards give them: Unicode's NFC.
/// What is not UTF-8, or is longer than any name, stays as it is.
std::string composed(std::string_view name);

/// The same for all names that differ only in letter case, in any script, in how they are composed,
/// or in the width of letters and spaces. It is for comparing, and not for showing.
std::string folded(std::string_view name);

/// The path that leads from `folder` to what `path` names, if names are compared as folded() does,
/// much as on Windows and macOS. The exact spelling comes first. None if there is nothing.
std::optional<std::filesystem::path> as_spelt_on_disk(const std::filesystem::path& folder,
                                                      const std::filesystem::path& path);

}  // namespace elsewhen
