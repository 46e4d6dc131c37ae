#include "pgn_comments.h"

#include <algorithm>
#include <utility>

#include "pgn_tags.h"
#include "pgn_words.h"

namespace elsewhen::pgn {
namespace {

struct Escape {
  char character;
  std::string_view reference;
};

/// PGN has no escapes in comments, so these are HTML's character references.
constexpr Escape closing_brace{'}', "&#125;"};
constexpr Escape opening_brace{'{', "&#123;"};
constexpr Escape ampersand{'&', "&#38;"};

std::optional<Escape> escape_at(std::string_view text) {
  for (const Escape& escape : {closing_brace, opening_brace, ampersand}) {
    if (text.starts_with(escape.reference)) {
      return escape;
    }
  }
  return std::nullopt;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::optional<Escape> escape = escape_at(text);
    plain += escape ? escape->character : text.front();
    text.remove_prefix(escape ? escape->reference.size() : 1);
  }
  return plain;
}

/// The export format has no tabs.
std::string without_tabs(std::string text) {
  std::ranges::replace_if(
      text, [](char byte) { return byte == '\t' || byte == '\v'; }, ' ');
  return text;
}

/// Without tabs, and without white space around it or at the ends of its lines.
std::string trimmed(std::string_view text) {
  TextCursor cursor(text);
  cursor.skip_blanks_and_lines();
  std::string kept;
  std::size_t line_length = 0;  // Both are lengths of `kept`, without trailing white space.
  std::size_t text_length = 0;
  while (!cursor.at_end()) {
    const TextCursor character = cursor;
    cursor.advance();
    if (character.peek() == '\n') {
      kept.resize(line_length);
    }
    kept += cursor.since(character);
    if (character.peek() != ' ') {
      line_length = kept.size();
      text_length = character.peek() == '\n' ? text_length : kept.size();
    }
  }
  kept.resize(text_length);
  return without_tabs(std::move(kept));
}

/// Where a game seems to begin, if that is here or just after a result that stands here.
std::optional<TextCursor> game_start_at(TextCursor cursor) {
  if (at_event_tag(cursor)) {
    return cursor;
  }
  if (cursor.at_line_start()) {
    cursor.skip_blanks();
    if (at_tag(cursor)) {
      return cursor;
    }
  }
  if (!is_ascii_letter(cursor.peek()) && take_result(cursor) && cursor.take(" \n")) {
    cursor.skip_blanks_and_lines();
    if (TextCursor ahead = cursor; take_move_number(ahead) == "1.") {
      return cursor;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> take_brace_comment(TextCursor& cursor) {
  cursor.advance();
  const TextCursor start = cursor;
  // A comment may quote a game. But if a game begins inside it and then opens a comment of its
  // own, the next closing brace belongs to that one.
  std::optional<TextCursor> next_game;
  for (; !cursor.at_end() && (!next_game || cursor.peek() != '{'); cursor.advance()) {
    if (cursor.peek() == '}') {
      std::string text = unescaped(trimmed(cursor.since(start)));
      cursor.advance();
      return text;
    }
    if (!next_game) {
      next_game = game_start_at(cursor);
    }
  }
  cursor = next_game.value_or(cursor);
  return std::nullopt;
}

std::string take_line_comment(TextCursor& cursor) {
  cursor.advance();
  std::string text(cursor.take_line());
  while (cursor.take("\n ; ")) {
    text += '\n';
    text += cursor.take_line();
  }
  return trimmed(text);
}

std::string braced(std::string_view text) {
  const auto enclose = [text](bool escape_opening) {
    std::string comment = "{";
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '}') {
        comment += closing_brace.reference;
      } else if (text[at] == '{' && escape_opening) {
        comment += opening_brace.reference;
      } else if (escape_at(text.substr(at))) {
        comment += ampersand.reference;
      } else {
        comment += text[at];
      }
    }
    return without_tabs(comment + '}');
  };
  const std::string comment = enclose(false);
  TextCursor reader(comment);
  return take_brace_comment(reader) ? comment : enclose(true);
}

}  // namespace elsewhen::pgn
