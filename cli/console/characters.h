#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What text does to a terminal. None of it depends on the user's locale.

namespace elsewhen::cli {

struct Character {
  std::string_view bytes;
  std::optional<char32_t> code;  ///< None for a byte that is no part of well-formed UTF-8.
};

/// Takes the first character off text that is not empty.
Character take_character(std::string_view& text);

/// Whether a terminal would act on the character, or reorder the line for it, rather than show it.
bool is_control(char32_t code);

/// The text with its control characters and stray bytes spelt out, as in `\n` and `\x1b`.
std::string printable(std::string_view text);

/// The text with spaces for its tabs, which Lua's `print` and its tracebacks are laid out with.
std::string without_tabs(std::string_view text);

/// How many columns printable text takes.
std::size_t display_width(std::string_view text);

/// Printable text, cut with an ellipsis if it takes more than that many columns.
std::string shortened(std::string_view text, std::size_t columns);

/// Breaks text at spaces, into lines of at most that many columns unless a word is longer.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t columns);

/// Splits at line feeds. A last one does not begin another line.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace elsewhen::cli
