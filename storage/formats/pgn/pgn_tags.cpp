#include "pgn_tags.h"

#include <algorithm>
#include <functional>
#include <string_view>

namespace elsewhen::pgn {
namespace {

/// The standard allows only letters, digits and `_`. Programs write the others.
bool is_name_character(char character) {
  return is_ascii_letter(character) || is_ascii_digit(character) ||
         std::string_view("_+#=:-.").find(character) != std::string_view::npos;
}

/// The standard minds the case of a name. People who type one of its own do not.
std::string standard_spelling(std::string_view name) {
  constexpr unsigned case_bit = 'a' ^ 'A';
  const auto in_small = [](unsigned char letter) { return letter | case_bit; };
  for (const std::string_view standard :
       {"Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN"}) {
    if (std::ranges::equal(name, standard, {}, in_small, in_small)) {
      return std::string(standard);
    }
  }
  return std::string(name);
}

std::string with_plain_dashes(std::string_view name) {
  std::string plain;
  for (TextCursor cursor(name); !cursor.at_end(); cursor.advance()) {
    plain += cursor.peek();
  }
  return plain;
}

/// A tag's value may hold no tabs or other control characters.
char printable(char byte) {
  return static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
}

bool take_curly_quote(TextCursor& cursor) {
  return cursor.take("“") || cursor.take("”") || cursor.take("„");
}

struct Opening {
  std::string_view name;
  bool curly = false;  ///< A word processor has been at the quotes.
};

std::optional<Opening> take_opening(TextCursor& cursor) {
  if (!cursor.take("[")) {
    return std::nullopt;
  }
  cursor.skip_blanks_and_lines();
  const std::string_view name = cursor.take_while(is_name_character);
  cursor.skip_blanks_and_lines();
  const bool curly = take_curly_quote(cursor);
  const bool quoted = curly || cursor.take("\"");
  if (name.empty() || !quoted) {
    return std::nullopt;
  }
  return Opening{name, curly};
}

/// A quote ends the value only if the bracket follows, since people leave inner quotes unescaped.
bool take_closing(TextCursor& cursor, bool curly) {
  TextCursor ahead = cursor;
  const bool quoted = ahead.take("\"") || (curly && take_curly_quote(ahead));
  if (!quoted) {
    return false;
  }
  ahead.skip_blanks_and_lines();
  if (!ahead.take("]")) {
    return false;
  }
  cursor = ahead;
  return true;
}

/// In `[Site "C:\games\"]` the last backslash escapes nothing.
bool at_escape(TextCursor cursor) {
  if (cursor.take(R"(\\)")) {
    return true;
  }
  return cursor.take(R"(\")") && !cursor.take(" ] \n");
}

}  // namespace

bool at_tag(TextCursor cursor) {
  return take_opening(cursor).has_value();
}

bool at_event_tag(TextCursor cursor) {
  return cursor.take("[Event \"");
}

bool at_damaged_tag(TextCursor cursor) {
  const bool bracket = cursor.take("[ ");
  const std::string_view name = cursor.take_while(is_name_character);
  if (name.size() < 2 || !is_ascii_capital(name.front())) {
    return false;
  }
  return bracket || (cursor.take(" \"") && cursor.take_line().find("\"]") != std::string::npos);
}

std::optional<MoveTree::Tag> take_tag(TextCursor& cursor) {
  TextCursor ahead = cursor;
  const std::optional<Opening> opening = take_opening(ahead);
  if (!opening) {
    return std::nullopt;
  }
  MoveTree::Tag tag{standard_spelling(with_plain_dashes(opening->name)), {}};
  while (!take_closing(ahead, opening->curly)) {
    if (ahead.peek() == '\n') {
      return std::nullopt;
    }
    if (at_escape(ahead)) {
      ahead.advance();
    }
    const TextCursor character = ahead;
    ahead.advance();
    tag.value += ahead.since(character);
  }
  std::ranges::transform(tag.value, tag.value.begin(), printable);
  cursor = ahead;
  return tag;
}

std::string written_name(std::string_view name) {
  std::string written = name.empty() ? "_" : standard_spelling(name);
  std::ranges::replace_if(written, std::not_fn(is_name_character), '_');
  return written;
}

std::string tag_line(const MoveTree::Tag& tag) {
  std::string line = '[' + written_name(tag.name) + " \"";
  for (const char character : tag.value) {
    if (character == '"' || character == '\\') {
      line += '\\';
    }
    line += printable(character);
  }
  return line + "\"]\n";
}

}  // namespace elsewhen::pgn
