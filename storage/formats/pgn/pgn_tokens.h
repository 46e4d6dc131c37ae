#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "text/text_cursor.h"

namespace elsewhen::pgn {

enum class TokenKind : std::uint8_t {
  end,
  tag,
  broken_tag,
  comment,
  unclosed_comment,
  number,
  move,
  nag,
  open,
  close,
  result,
};

struct Token {
  TextCursor start;
  TokenKind kind = TokenKind::end;
  std::string text{};   ///< The move, number, result or comment, or the name of the tag.
  std::string value{};  ///< Of a tag.
  int nag = 0;
  bool begins_line = false;
  bool begins_paragraph = false;  ///< A blank line comes before it.

  std::size_t line() const { return start.line(); }
};

/// Moves past the next token, and past any white space, filler and `%` lines before it.
Token take_token(TextCursor& cursor);

/// Whether the word reads as that move wherever it stands. `%x` and `[Site` do only within a line,
/// and `"x` makes the word before it look like a tag.
bool can_be_move(std::string_view word);

/// Moves to the end of the line, or to a game that begins further along it.
void skip_text_line(TextCursor& cursor);

}  // namespace elsewhen::pgn
