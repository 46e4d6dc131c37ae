#include "elsewhen/utf8.h"

#include <array>

#include <utf8proc.h>

namespace elsewhen {

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (static_cast<unsigned char>(bytes.front()) < 0x80) {
      bytes.remove_prefix(1);
    } else if (!take_code_point(bytes)) {
      return false;
    }
  }
  return true;
}

std::optional<char32_t> take_code_point(std::string_view& bytes) {
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &character);
  if (length <= 0) {
    return std::nullopt;
  }
  bytes.remove_prefix(static_cast<std::size_t>(length));
  return static_cast<char32_t>(character);
}

void append_code_point(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(length));
}

std::size_t columns_of(char32_t character) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)));
}

std::string_view utf8_prefix(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) {
    return text;
  }
  std::size_t end = most_bytes;
  while (end > 0 && !starts_character(text[end])) {
    --end;
  }
  return text.substr(0, end);
}

std::string abridged(std::string_view text, std::size_t most_bytes) {
  std::string start(utf8_prefix(text, most_bytes));
  return start.size() == text.size() ? start : start + "…";
}

}  // namespace elsewhen
