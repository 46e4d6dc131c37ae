#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <system_error>

namespace elsewhen {

/// None unless the whole text is a number that the type can hold. It takes no padding and no `+`,
/// and does not look at the locale.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = failure == std::errc() && stop == text.data() + text.size();
  return is_whole ? std::optional(number) : std::nullopt;
}

}  // namespace elsewhen
