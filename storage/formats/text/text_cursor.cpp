#include "text_cursor.h"

#include <algorithm>
#include <array>

namespace elsewhen {
namespace {

/// Characters of one length in UTF-8, which sorts as their code points do.
struct Lookalikes {
  std::string_view first;
  std::string_view last;
  char plain;
};

constexpr std::array lookalikes{
    Lookalikes{"\u00A0", "\u00A0", ' '},  // The no-break space.
    Lookalikes{"\u2000", "\u200D", ' '},  // Spaces of fixed width, down to none.
    Lookalikes{"\u2010", "\u2015", '-'},  // Hyphens and dashes.
    Lookalikes{"\u2028", "\u2029", ' '},  // Line and paragraph separators.
    Lookalikes{"\u202F", "\u202F", ' '},  // The narrow no-break space.
    Lookalikes{"\u2212", "\u2212", '-'},  // The minus sign.
    Lookalikes{"\u3000", "\u3000", ' '},  // The ideographic space.
};

}  // namespace

TextCursor::Character TextCursor::front() const {
  if (at_end()) {
    return {'\n', 0};
  }
  const char byte = text_[offset_];
  const auto code = static_cast<unsigned char>(byte);
  if (code < 0x80) {
    return {code < 0x20 && byte != '\n' ? ' ' : byte, 1};
  }
  for (const auto& [first, last, plain] : lookalikes) {
    const std::string_view character = text_.substr(offset_, first.size());
    if (first <= character && character <= last) {
      return {plain, character.size()};
    }
  }
  return {byte, 1};
}

void TextCursor::advance() {
  const auto [plain, length] = front();
  offset_ += length;
  if (plain == '\n') {
    line_ += length;
  }
}

bool TextCursor::take(std::string_view pattern) {
  TextCursor ahead = *this;
  for (const char wanted : pattern) {
    if (wanted == ' ') {
      ahead.skip_blanks();
    } else if (ahead.peek() == wanted) {
      ahead.advance();
    } else {
      return false;
    }
  }
  *this = ahead;
  return true;
}

std::string_view TextCursor::take_while(bool (*belongs)(char)) {
  const TextCursor start = *this;
  while (!at_end() && belongs(peek())) {
    advance();
  }
  return since(start);
}

void TextCursor::skip_blanks() {
  take_while([](char character) { return character == ' '; });
}

void TextCursor::skip_blanks_and_lines() {
  take_while([](char character) { return character == ' ' || character == '\n'; });
}

std::string_view TextCursor::take_line() {
  return take_while([](char character) { return character != '\n'; });
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace elsewhen
