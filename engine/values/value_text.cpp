#include "elsewhen/value_text.h"

#include <charconv>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/value_json.h"

namespace elsewhen {
namespace {

/// None unless all of the text is a number of that type.
template <typename Number>
std::optional<Number> number_from(std::string_view text) {
  const std::string_view digits =
      text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  const char* const end = std::to_address(digits.end());
  Number number{};
  const auto [stop, problem] = std::from_chars(std::to_address(digits.begin()), end, number);
  if (stop != end || problem == std::errc::invalid_argument) {
    return std::nullopt;
  }
  if (problem == std::errc::result_out_of_range) {
    throw Error(ErrorKind::bad_request, fmt::format("the number {} does not fit in 64 bits", text));
  }
  return number;
}

}  // namespace

Value value_from_text(std::string_view text) {
  if (text == "nil" || text == "null") {
    return nil;
  }
  if (text == "true" || text == "false") {
    return text == "true";
  }
  if (text.size() > 1 && text.starts_with('@')) {
    return EntityId(text.substr(1));
  }
  if (text.starts_with('[') || text.starts_with('{') || text.starts_with('"')) {
    return from_json(text);
  }
  if (const auto integer = number_from<std::int64_t>(text)) {
    return *integer;
  }
  // "nan" and "inf" read as numbers, but no stat can hold those: they are words.
  if (const auto real = number_from<double>(text); real && std::isfinite(*real)) {
    return *real;
  }
  return text;
}

}  // namespace elsewhen
