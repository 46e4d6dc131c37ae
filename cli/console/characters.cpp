#include "characters.h"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>

#include "elsewhen/utf8.h"

namespace elsewhen::cli {
namespace {

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

std::string spelt_out(char32_t code) {
  const auto number = static_cast<std::uint32_t>(code);
  switch (code) {
    case '\n':
      return "\\n";
    case '\r':
      return "\\r";
    case '\t':
      return "\\t";
    default:
      return number < 0x80 ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
  }
}

}  // namespace

Character take_character(std::string_view& text) {
  const std::string_view whole = text;
  const std::optional<char32_t> code = take_code_point(text);
  if (!code && !text.empty()) {
    text.remove_prefix(1);
  }
  return {whole.substr(0, whole.size() - text.size()), code};
}

bool is_control(char32_t code) {
  const bool breaks_or_reorders =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < ' ' || (code >= 0x7F && code <= 0x9F) || breaks_or_reorders;
}

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) {
    return std::string(text);
  }
  std::string safe;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    if (!code) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else if (is_control(*code)) {
      safe += spelt_out(*code);
    } else {
      safe += bytes;
    }
  }
  return safe;
}

std::string without_tabs(std::string_view text) {
  std::string spaced;
  for (const char byte : text) {
    spaced += byte == '\t' ? std::string("  ") : std::string(1, byte);
  }
  return spaced;
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) {
    return text.size();
  }
  std::size_t width = 0;
  while (!text.empty()) {
    width += columns_of(take_character(text).code.value_or('?'));
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (display_width(text) <= columns) {
    return std::string(text);
  }
  std::string start;
  std::size_t width = 0;
  for (std::string_view next = take_character(text).bytes; (width += display_width(next)) < columns;
       next = take_character(text).bytes) {
    start += next;
  }
  return start + "…";
}

std::vector<std::string_view> wrapped(std::string_view text, std::size_t columns) {
  std::vector<std::string_view> lines;
  std::size_t start = 0;
  std::size_t width = 0;
  for (std::size_t word = 0; word < text.size();) {
    const std::size_t end = std::min(text.find(' ', word), text.size());
    const std::size_t word_width = display_width(printable(text.substr(word, end - word)));
    if (word > start && width + word_width > columns) {
      lines.push_back(text.substr(start, word - 1 - start));
      start = word;
      width = 0;
    }
    width += word_width + 1;
    word = end + 1;
  }
  lines.push_back(text.substr(start));
  return lines;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace elsewhen::cli
