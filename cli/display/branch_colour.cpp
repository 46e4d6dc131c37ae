#include "branch_colour.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

namespace elsewhen::cli {
namespace {

bool is_hex_colour(std::string_view text) {
  return text.starts_with('#') && (text.size() == 4 || text.size() == 7) &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

/// Empty for a colour that terminals have no name for.
std::string terminal_code(const std::string& colour) {
  if (is_hex_colour(colour)) {
    const auto channel = [&colour](std::size_t index) {
      const std::string digits =
          colour.size() == 4 ? std::string(2, colour[1 + index]) : colour.substr(1 + 2 * index, 2);
      return std::stoi(digits, nullptr, 16);
    };
    return fmt::format("38;2;{};{};{}", channel(0), channel(1), channel(2));
  }
  using Named = std::pair<std::string_view, std::string_view>;
  constexpr auto named = std::to_array<Named>({{"red", "31"},
                                               {"green", "32"},
                                               {"yellow", "33"},
                                               {"blue", "34"},
                                               {"magenta", "35"},
                                               {"cyan", "36"},
                                               {"grey", "90"},
                                               {"gray", "90"},
                                               {"orange", "38;5;208"},
                                               {"purple", "38;5;93"}});
  const auto* const found = std::ranges::find(named, colour, &Named::first);
  return found == named.end() ? "" : std::string(found->second);
}

}  // namespace

bool is_colour(std::string_view text) {
  return is_hex_colour(text) || (!text.empty() && std::ranges::all_of(text, is_ascii_letter));
}

Line branch_line(const BranchLabel& label) {
  const std::string code = terminal_code(label.colour);
  return {label.name, code.empty() ? styles::strong : Style{code}};
}

}  // namespace elsewhen::cli
