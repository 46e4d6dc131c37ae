#include "elsewhen/text.h"

#include <algorithm>
#include <array>
#include <ostream>

namespace elsewhen {
namespace {

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

/// The high bit of each byte that is a digit.
std::uint64_t digits_in(std::uint64_t bytes) {
  constexpr std::uint64_t each = 0x0101010101010101U;
  const std::uint64_t values = bytes ^ (each * '0');
  return ~(((values & (each * 0x7F)) + (each * (0x80 - 10))) | values) & (each * 0x80);
}

std::size_t count_digits(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_digit(text[length])) {
    ++length;
  }
  return length;
}

/// Takes a run of digits off the front of `text`, and returns it without its leading zeros.
std::string_view take_number(std::string_view& text) {
  while (!text.empty() && text.front() == '0') {
    text.remove_prefix(1);
  }
  const std::string_view number = text.substr(0, count_digits(text));
  text.remove_prefix(number.size());
  return number;
}

std::strong_ordering order_by_parts(std::string_view left, std::string_view right) {
  std::string_view left_rest = left;
  std::string_view right_rest = right;
  while (!left_rest.empty() && !right_rest.empty()) {
    if (is_digit(left_rest.front()) && is_digit(right_rest.front())) {
      const std::string_view left_number = take_number(left_rest);
      const std::string_view right_number = take_number(right_rest);
      if (left_number.size() != right_number.size()) {
        return left_number.size() <=> right_number.size();
      }
      if (const auto order = left_number <=> right_number; order != 0) {
        return order;
      }
    } else if (left_rest.front() != right_rest.front()) {
      return static_cast<unsigned char>(left_rest.front()) <=>
             static_cast<unsigned char>(right_rest.front());
    } else {
      left_rest.remove_prefix(1);
      right_rest.remove_prefix(1);
    }
  }
  if (left_rest.size() != right_rest.size()) {
    return left_rest.size() <=> right_rest.size();
  }
  return left <=> right;  // They differ in leading zeros, if at all.
}

/// The length of the well-formed sequence of several bytes at the front, or 0.
std::size_t sequence_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0xC2 || lead > 0xF4) {
    return 0;
  }
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (bytes.size() < length) {
    return 0;
  }
  unsigned code = lead & (0x7FU >> length);
  for (const char next : bytes.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if ((byte & 0xC0U) != 0x80U) {
      return 0;
    }
    code = (code << 6U) | (byte & 0x3FU);
  }
  constexpr std::array<unsigned, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least_for_length.at(length) || code > 0x10FFFF || surrogate ? 0 : length;
}

}  // namespace

std::strong_ordering natural_order(std::string_view left, std::string_view right) {
  // Names that are compared mostly start alike. Only a number that the difference is in matters.
  auto same = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  const std::size_t differs = same;
  while (same > 0 && is_digit(left[same - 1])) {
    --same;
  }
  if (differs < std::min(left.size(), right.size()) && left[same] != '0' && right[same] != '0') {
    const std::size_t left_digits = count_digits(left.substr(differs));
    const std::size_t right_digits = count_digits(right.substr(differs));
    const bool are_numbers = same < differs || (left_digits > 0 && right_digits > 0);
    if (are_numbers && left_digits != right_digits) {
      return left_digits <=> right_digits;
    }
    return static_cast<unsigned char>(left[differs]) <=> static_cast<unsigned char>(right[differs]);
  }
  return order_by_parts(left.substr(same), right.substr(same));
}

std::strong_ordering operator<=>(const Text& left, const Text& right) {
  if (!left.is_short() || !right.is_short()) {
    return natural_order(left.view(), right.view());
  }
  const auto first = static_cast<unsigned char>(left.cell_.word());
  const auto other_first = static_cast<unsigned char>(right.cell_.word());
  if (first != other_first && std::max(first, other_first) > '9') {
    return first <=> other_first;
  }
  // Short names of one length, with their digits in the same places, sort as their bytes do.
  const auto word = [](const Text& text, std::size_t index) { return text.cell_.word(index); };
  constexpr unsigned last_byte = 56;
  if (word(left, 1) >> last_byte == word(right, 1) >> last_byte &&
      digits_in(word(left, 0)) == digits_in(word(right, 0)) &&
      digits_in(word(left, 1)) == digits_in(word(right, 1))) {
    const std::size_t index = word(left, 0) != word(right, 0) ? 0 : 1;
    return __builtin_bswap64(word(left, index)) <=> __builtin_bswap64(word(right, index));
  }
  return natural_order(left.view(), right.view());
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const bool ascii = static_cast<unsigned char>(bytes.front()) < 0x80;
    const std::size_t length = ascii ? 1 : sequence_length(bytes);
    if (length == 0) {
      return false;
    }
    bytes.remove_prefix(length);
  }
  return true;
}

std::ostream& operator<<(std::ostream& out, const Text& text) {
  return out << text.view();
}

std::ostream& operator<<(std::ostream& out, const EntityId& entity) {
  return out << entity.view();
}

}  // namespace elsewhen
