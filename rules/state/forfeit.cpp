#include "elsewhen/forfeit.h"

#include <fmt/core.h>

#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

constexpr std::string_view opening = "forfeit:";

/// With one space for each run of spaces and control characters, and none at the ends.
std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) > ' ' && letter != '\x7F') {
      line += letter;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) {
    line.pop_back();
  }
  return line;
}

std::string shortened(std::string line) {
  constexpr std::size_t longest = 1'000;
  constexpr std::string_view dots = "…";
  if (line.size() <= longest) {
    return line;
  }
  return abridged(line, longest - dots.size());
}

}  // namespace

Decision forfeit_for(std::string_view reason) {
  const std::string line = shortened(on_one_line(as_utf8(reason)));
  return {forfeit_move, line.empty() ? nil : Value(line)};
}

std::string write_forfeit(const Value& reason) {
  return reason.is_nil() ? std::string(opening) : fmt::format("{} {}", opening, to_label(reason));
}

std::optional<Decision> read_forfeit(std::string_view notation) {
  if (!notation.starts_with(opening)) {
    return std::nullopt;
  }
  return forfeit_for(notation.substr(opening.size()));
}

}  // namespace elsewhen
