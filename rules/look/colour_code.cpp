#include <algorithm>
#include <array>
#include <utility>

#include "elsewhen/look_sheet.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

/// Those but the greys are hues that colour-blind people can tell apart, as far as their names let.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> named_colours{{
    {"black", "#26282c"},
    {"blue", "#0072b2"},
    {"brown", "#8c5a32"},
    {"gray", "#8a8f98"},
    {"green", "#009e73"},
    {"grey", "#8a8f98"},
    {"orange", "#e69f00"},
    {"pink", "#cc79a7"},
    {"purple", "#7b52ab"},
    {"red", "#d6402b"},
    {"white", "#f5f3ee"},
    {"yellow", "#f0d030"},
}};

}  // namespace

std::string colour_code(std::string_view colour) {
  if (!colour.starts_with('#')) {
    const auto* named =
        std::ranges::find(named_colours, colour, [](const auto& entry) { return entry.first; });
    return named == named_colours.end() ? "" : std::string(named->second);
  }
  const std::string_view digits = colour.substr(1);
  if ((digits.size() != 3 && digits.size() != 6) ||
      digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    return "";
  }
  std::string code = "#";
  for (const char digit : lower_case(digits)) {
    code.append(6 / digits.size(), digit);
  }
  return code;
}

}  // namespace elsewhen
