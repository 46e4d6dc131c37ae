#include "line_diff.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

namespace elsewhen {
namespace {

using Lines = std::span<const std::string_view>;

std::vector<std::string_view> split(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\n") + 1);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    lines.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
  }
  return lines;
}

Lines front(Lines lines, std::size_t count) {
  return lines.first(std::min(count, lines.size()));
}

/// The fewest lines to pass over on each side, after which they agree again.
std::pair<std::size_t, std::size_t> extent_of_change(Lines before, Lines after) {
  constexpr std::size_t farthest = 200;
  constexpr std::size_t enough_alike = 2;
  for (std::size_t total = 1; total <= farthest; ++total) {
    for (std::size_t removed = 0; removed <= std::min(total, before.size()); ++removed) {
      const std::size_t added = total - removed;
      if (added <= after.size() && std::ranges::equal(front(before.subspan(removed), enough_alike),
                                                      front(after.subspan(added), enough_alike))) {
        return {removed, added};
      }
    }
  }
  return {before.size(), after.size()};
}

void show(char sign, Lines lines, std::vector<std::string>& shown) {
  constexpr std::size_t most = 6;
  for (const std::string_view line : front(lines, most)) {
    shown.push_back(fmt::format("{} {}", sign, line));
  }
  if (lines.size() > most) {
    shown.push_back(fmt::format("{} and {} more", sign, lines.size() - most));
  }
}

/// The turn that the last of the lines is in, and its move if it is under one.
void show_context(Lines passed, std::vector<std::string>& shown) {
  std::string turn;
  std::string_view move;
  for (const std::string_view line : passed) {
    if (line.starts_with("turn ")) {
      turn = fmt::format(", {}", line);
      move = {};
    } else if (!line.starts_with(' ')) {
      move = line;
    }
  }
  shown.push_back(fmt::format("@ line {}{}", passed.size() + 1, turn));
  if (!move.empty()) {
    shown.push_back(fmt::format("  {}", move));
  }
}

}  // namespace

LineDiff first_differences(std::string_view old_text, std::string_view new_text) {
  constexpr int most_places = 3;
  const std::vector<std::string_view> old_lines = split(old_text);
  const std::vector<std::string_view> new_lines = split(new_text);
  Lines before = old_lines;
  Lines after = new_lines;
  LineDiff diff;
  for (int place = 0; place < most_places; ++place) {
    const auto alike =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before = before.subspan(alike);
    after = after.subspan(alike);
    if (before.empty() && after.empty()) {
      break;
    }
    const Lines passed = Lines(old_lines).first(old_lines.size() - before.size());
    if (place == 0) {
      diff.first_line = passed.size() + 1;
    }
    const auto [removed, added] = extent_of_change(before, after);
    show_context(passed, diff.lines);
    show('-', before.first(removed), diff.lines);
    show('+', after.first(added), diff.lines);
    before = before.subspan(removed);
    after = after.subspan(added);
  }
  return diff;
}

}  // namespace elsewhen
