#include "elsewhen/text.h"

#include <algorithm>
#include <ostream>

#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

/// The high bit of each byte that is a digit.
std::uint64_t digits_in(std::uint64_t bytes) {
  constexpr std::uint64_t each = 0x0101010101010101U;
  const std::uint64_t values = bytes ^ (each * '0');
  return ~(((values & (each * 0x7F)) + (each * (0x80 - 10))) | values) & (each * 0x80);
}

std::size_t count_digits(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_ascii_digit(text[length])) {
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
    if (is_ascii_digit(left_rest.front()) && is_ascii_digit(right_rest.front())) {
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

}  // namespace

std::strong_ordering natural_order(std::string_view left, std::string_view right) {
  // Names that are compared mostly start alike. Only a number that the difference is in matters.
  auto same = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  const std::size_t differs = same;
  while (same > 0 && is_ascii_digit(left[same - 1])) {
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

std::ostream& operator<<(std::ostream& out, const Text& text) {
  return out << text.view();
}

std::ostream& operator<<(std::ostream& out, const EntityId& entity) {
  return out << entity.view();
}

}  // namespace elsewhen
