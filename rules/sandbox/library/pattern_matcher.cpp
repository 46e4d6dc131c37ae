#include "pattern_matcher.h"

#include <cctype>

#include <fmt/core.h>

#include "runtime/meter.h"
#include "runtime/raising.h"

namespace elsewhen::sandbox {
namespace {

constexpr int deepest_backtracking = 200;

unsigned char byte(char c) {
  return static_cast<unsigned char>(c);
}

/// Whether `c` is in the class with that lower-case letter, if there is such a class.
std::optional<bool> in_class(int letter, unsigned char c) {
  switch (letter) {
    case 'a':
      return std::isalpha(c) != 0;
    case 'c':
      return std::iscntrl(c) != 0;
    case 'd':
      return std::isdigit(c) != 0;
    case 'g':
      return std::isgraph(c) != 0;
    case 'l':
      return std::islower(c) != 0;
    case 'p':
      return std::ispunct(c) != 0;
    case 's':
      return std::isspace(c) != 0;
    case 'u':
      return std::isupper(c) != 0;
    case 'w':
      return std::isalnum(c) != 0;
    case 'x':
      return std::isxdigit(c) != 0;
    case 'z':  // No longer in the manual, but Lua still takes it.
      return c == 0;
    default:
      return std::nullopt;
  }
}

/// For `%` and then `escaped`: a class, its complement, or that very character.
bool escape_accepts(char escaped, unsigned char c) {
  const int letter = std::tolower(byte(escaped));
  const std::optional<bool> member = in_class(letter, c);
  if (!member) {
    return byte(escaped) == c;
  }
  return *member == (std::islower(byte(escaped)) != 0);
}

/// `set` includes its brackets.
bool set_accepts(std::string_view set, unsigned char c) {
  const bool complement = set[1] == '^';
  const std::size_t close = set.size() - 1;
  std::size_t at = complement ? 2 : 1;
  bool found = false;
  while (at < close && !found) {
    if (set[at] == '%') {
      found = escape_accepts(set[at + 1], c);
      at += 2;
    } else if (at + 2 < close && set[at + 1] == '-') {
      found = byte(set[at]) <= c && c <= byte(set[at + 2]);
      at += 3;
    } else {
      found = byte(set[at]) == c;
      at += 1;
    }
  }
  return found != complement;
}

}  // namespace

Matcher::Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
    : lua_(lua), subject_(subject), pattern_(pattern) {}

std::optional<std::size_t> Matcher::match_at(std::size_t start) {
  capture_count_ = 0;
  if (!match_rest({.text = start, .item = 0})) {
    return std::nullopt;
  }
  return match_end_;
}

void Matcher::push_capture(std::size_t index) const {
  const Capture& capture = captures_.at(index);
  if (capture.state == CaptureState::open) {
    fail(lua_, "unfinished capture");
  }
  charge(lua_, cost::element);
  if (capture.state == CaptureState::position) {
    lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
  } else {
    push_string(lua_, subject_.substr(capture.start, capture.size));
  }
}

Matcher::Outcome Matcher::outcome_of(bool rest_matched) {
  return rest_matched ? Outcome::finished : Outcome::failed;
}

bool Matcher::pattern_has(std::size_t item, char c) const {
  return item < pattern_.size() && pattern_[item] == c;
}

bool Matcher::match_rest(Cursor at) {
  if (++depth_ > deepest_backtracking) {
    fail(lua_, "pattern too complex");
  }
  Outcome outcome = Outcome::advanced;
  while (outcome == Outcome::advanced) {
    charge(lua_, 2);
    outcome = match_item(at);
  }
  --depth_;
  return outcome == Outcome::finished;
}

Matcher::Outcome Matcher::match_item(Cursor& at) {
  if (at.item == pattern_.size()) {
    match_end_ = at.text;
    return Outcome::finished;
  }
  const char first = pattern_[at.item];
  const bool is_last = at.item + 1 == pattern_.size();
  if (first == '(') {
    return outcome_of(open_capture(at));
  }
  if (first == ')') {
    return outcome_of(close_capture(at));
  }
  if (first == '$' && is_last) {
    ++at.item;
    return at.text == subject_.size() ? Outcome::advanced : Outcome::failed;
  }
  if (first == '%' && !is_last) {
    const char second = pattern_[at.item + 1];
    if (second == 'b') {
      return match_balanced(at);
    }
    if (second == 'f') {
      return match_frontier(at);
    }
    if (second >= '0' && second <= '9') {
      return match_earlier_capture(at);
    }
  }
  return match_single(at);
}

std::string_view Matcher::single_at(std::size_t item) {
  if (pattern_[item] == '%') {
    if (item + 1 == pattern_.size()) {
      fail(lua_, "malformed pattern (ends with '%')");
    }
    return pattern_.substr(item, 2);
  }
  if (pattern_[item] != '[') {
    return pattern_.substr(item, 1);
  }
  // The first member may itself be `]`.
  const std::size_t first_member = item + (pattern_has(item + 1, '^') ? 2 : 1);
  std::size_t at = first_member;
  while (at < pattern_.size() && (at == first_member || pattern_[at] != ']')) {
    at += pattern_[at] == '%' ? 2U : 1U;
  }
  charge(lua_, cost::scan(at - item));
  if (at >= pattern_.size()) {
    fail(lua_, "malformed pattern (missing ']')");
  }
  return pattern_.substr(item, at + 1 - item);
}

bool Matcher::accepts(std::string_view single, std::size_t text) {
  if (text >= subject_.size()) {
    return false;
  }
  charge(lua_, 1 + cost::scan(single.size() - 1));
  const unsigned char c = byte(subject_[text]);
  switch (single.front()) {
    case '.':
      return true;
    case '%':
      return escape_accepts(single[1], c);
    case '[':
      return set_accepts(single, c);
    default:
      return byte(single.front()) == c;
  }
}

Matcher::Outcome Matcher::match_single(Cursor& at) {
  const std::string_view single = single_at(at.item);
  at.item += single.size();
  const char repetition = at.item < pattern_.size() ? pattern_[at.item] : '\0';
  const bool is_optional = repetition == '*' || repetition == '-' || repetition == '?';
  const bool accepted = accepts(single, at.text);
  if (!is_optional && repetition != '+') {
    ++at.text;
    return accepted ? Outcome::advanced : Outcome::failed;
  }
  ++at.item;
  if (!accepted) {
    return is_optional ? Outcome::advanced : Outcome::failed;
  }
  if (repetition == '?') {
    const bool matched = match_rest({.text = at.text + 1, .item = at.item});
    return matched ? Outcome::finished : Outcome::advanced;
  }
  if (repetition == '-') {
    return outcome_of(match_shortest(at, single));
  }
  return outcome_of(match_longest(at, single, repetition == '+' ? 1 : 0));
}

bool Matcher::match_longest(Cursor at, std::string_view single, std::size_t least) {
  std::size_t count = least;
  while (accepts(single, at.text + count)) {
    ++count;
  }
  while (!match_rest({.text = at.text + count, .item = at.item})) {
    if (count == least) {
      return false;
    }
    --count;
  }
  return true;
}

bool Matcher::match_shortest(Cursor at, std::string_view single) {
  while (!match_rest(at)) {
    if (!accepts(single, at.text)) {
      return false;
    }
    ++at.text;
  }
  return true;
}

Matcher::Outcome Matcher::match_balanced(Cursor& at) {
  constexpr std::size_t item_size = 4;
  if (at.item + item_size > pattern_.size()) {
    fail(lua_, "malformed pattern (missing arguments to '%b')");
  }
  const char open = pattern_[at.item + 2];
  const char close = pattern_[at.item + 3];
  at.item += item_size;
  if (at.text == subject_.size() || subject_[at.text] != open) {
    return Outcome::failed;
  }
  const std::size_t start = at.text++;
  std::size_t unclosed = 1;
  for (; unclosed > 0 && at.text < subject_.size(); ++at.text) {
    if (subject_[at.text] == close) {
      --unclosed;
    } else if (subject_[at.text] == open) {
      ++unclosed;
    }
  }
  charge(lua_, cost::scan(at.text - start));
  return unclosed == 0 ? Outcome::advanced : Outcome::failed;
}

Matcher::Outcome Matcher::match_frontier(Cursor& at) {
  at.item += 2;
  if (!pattern_has(at.item, '[')) {
    fail(lua_, "missing '[' after '%f' in pattern");
  }
  const std::string_view set = single_at(at.item);
  at.item += set.size();
  charge(lua_, 2 * cost::scan(set.size()));
  const char before = at.text == 0 ? '\0' : subject_[at.text - 1];
  const char after = at.text == subject_.size() ? '\0' : subject_[at.text];
  const bool is_frontier = !set_accepts(set, byte(before)) && set_accepts(set, byte(after));
  return is_frontier ? Outcome::advanced : Outcome::failed;
}

Matcher::Outcome Matcher::match_earlier_capture(Cursor& at) {
  const auto number = static_cast<std::size_t>(pattern_[at.item + 1] - '0');
  if (number == 0 || number > capture_count_ ||
      captures_.at(number - 1).state == CaptureState::open) {
    fail(lua_, fmt::format("invalid capture index %{}", number));
  }
  const Capture& capture = captures_.at(number - 1);
  charge(lua_, cost::bulk(capture.size));
  if (capture.state == CaptureState::position ||
      !subject_.substr(at.text).starts_with(subject_.substr(capture.start, capture.size))) {
    return Outcome::failed;
  }
  at.text += capture.size;
  at.item += 2;
  return Outcome::advanced;
}

bool Matcher::open_capture(Cursor at) {
  if (capture_count_ == most_captures) {
    fail(lua_, "too many captures");
  }
  const bool is_position = pattern_has(at.item + 1, ')');
  captures_.at(capture_count_++) = {
      .start = at.text,
      .size = 0,
      .state = is_position ? CaptureState::position : CaptureState::open};
  const bool matched = match_rest({.text = at.text, .item = at.item + (is_position ? 2 : 1)});
  if (!matched) {
    --capture_count_;
  }
  return matched;
}

bool Matcher::close_capture(Cursor at) {
  std::size_t number = capture_count_;
  while (number > 0 && captures_.at(number - 1).state != CaptureState::open) {
    --number;
  }
  if (number == 0) {
    fail(lua_, "invalid pattern capture");
  }
  Capture& capture = captures_.at(number - 1);
  capture.size = at.text - capture.start;
  capture.state = CaptureState::closed;
  const bool matched = match_rest({.text = at.text, .item = at.item + 1});
  if (!matched) {
    capture.state = CaptureState::open;
  }
  return matched;
}

}  // namespace elsewhen::sandbox
