#include <algorithm>
#include <span>
#include <unordered_map>

#include "elsewhen/debugger.h"
#include "elsewhen/tracer.h"

/// Where breakpoints lie in another version of their file, and where they pause.

namespace elsewhen {
namespace {

using Lines = std::span<const std::string_view>;

/// Without their indentation, which an edit nearby may change.
std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::size_t code = std::min(text.find_first_not_of(" \t", start), end);
    lines.push_back(text.substr(code, end - code));
    start = end + 1;
  }
  return lines;
}

/// The same line in two texts.
struct Anchor {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// Of the lines that each text has just once, the one nearest to `index` of the first.
std::optional<Anchor> nearest_anchor(Lines from, Lines to, std::size_t index) {
  struct Tally {
    int in_from = 0;
    int in_to = 0;
    std::size_t place_in_to = 0;
  };
  std::unordered_map<std::string_view, Tally> tallies;
  for (const std::string_view line : from) {
    ++tallies[line].in_from;
  }
  for (std::size_t place = 0; place < to.size(); ++place) {
    Tally& tally = tallies[to[place]];
    ++tally.in_to;
    tally.place_in_to = place;
  }
  for (std::size_t distance = 0; distance < from.size(); ++distance) {
    // A place before the first wraps round, and so is out of range too.
    for (const std::size_t place : {index - distance, index + distance}) {
      const Tally tally = place < from.size() ? tallies[from[place]] : Tally{};
      if (tally.in_from == 1 && tally.in_to == 1) {
        return Anchor{place, tally.place_in_to};
      }
    }
  }
  return std::nullopt;
}

/// Where a line of one text is in another. One that has gone gives way to the line after it.
std::size_t follow_line(Lines from, Lines to, std::size_t index) {
  std::size_t passed = 0;
  while (true) {
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
    if (index < head) {
      return passed + index;
    }
    from = from.subspan(head);
    to = to.subspan(head);
    index -= head;
    passed += head;
    while (!to.empty() && from.back() == to.back()) {
      from = from.first(from.size() - 1);
      to = to.first(to.size() - 1);
      if (index == from.size()) {
        return passed + to.size();
      }
    }
    const std::optional<Anchor> anchor = nearest_anchor(from, to, index);
    if (!anchor) {
      return passed + std::min(index, std::max<std::size_t>(to.size(), 1) - 1);
    }
    if (anchor->from > index) {
      from = from.first(anchor->from);
      to = to.first(anchor->to);
    } else {
      from = from.subspan(anchor->from);
      to = to.subspan(anchor->to);
      index -= anchor->from;
      passed += anchor->to;
    }
  }
}

}  // namespace

std::set<int> Breakpoints::lines_in(std::string_view version) const {
  if (text.empty() || text == version) {
    return lines;
  }
  const std::vector<std::string_view> from = split_lines(text);
  const std::vector<std::string_view> to = split_lines(version);
  std::set<int> moved;
  for (const int line : lines) {
    if (line >= 1 && line <= std::ssize(from)) {
      const std::size_t index = follow_line(from, to, static_cast<std::size_t>(line) - 1);
      moved.insert(static_cast<int>(std::min(index + 1, to.size())));
    }
  }
  return moved;
}

std::set<int> lines_that_pause(std::string_view text, const std::set<int>& lines, ScriptKind kind) {
  CodeLines code;
  try {
    code = code_lines(text);
  } catch (const Error&) {
    return lines;
  }
  std::set<int>& followed = code.in_functions;
  if (kind == ScriptKind::bot) {
    followed.merge(code.top_level);
  }
  std::set<int> pausing;
  for (const int line : lines) {
    if (const auto next = followed.lower_bound(line); next != followed.end()) {
      pausing.insert(*next);
    }
  }
  return pausing;
}

}  // namespace elsewhen
