#include "pgn_tokens.h"

#include <utility>

#include "pgn_comments.h"
#include "pgn_tags.h"
#include "pgn_words.h"

namespace elsewhen::pgn {
namespace {

/// A token of which only the place is known yet.
Token find_token(TextCursor& cursor) {
  bool begins_line = cursor.at_line_start();
  std::size_t line_ends = 0;
  while (!cursor.at_end()) {
    if (cursor.peek() == '%' && cursor.at_line_start()) {
      cursor.take_line();
      cursor.advance();
    } else if (cursor.peek() == '\n') {
      cursor.advance();
      begins_line = true;
      ++line_ends;
    } else if (cursor.peek() == ' ') {
      cursor.advance();
    } else if (!take_filler(cursor)) {
      break;
    }
  }
  return {.start = cursor, .begins_line = begins_line, .begins_paragraph = line_ends > 1};
}

bool read_tag(TextCursor& cursor, Token& token) {
  if (auto tag = take_tag(cursor)) {
    token.kind = TokenKind::tag;
    token.text = std::move(tag->name);
    token.value = std::move(tag->value);
    return true;
  }
  if (at_tag(cursor) || (token.begins_line && at_damaged_tag(cursor))) {
    token.kind = TokenKind::broken_tag;
    cursor.take_line();
    return true;
  }
  return false;
}

bool read_comment(TextCursor& cursor, Token& token) {
  if (cursor.peek() == ';') {
    token.text = take_line_comment(cursor);
  } else if (cursor.peek() != '{') {
    return false;
  } else if (auto text = take_brace_comment(cursor)) {
    token.text = std::move(*text);
  } else {
    token.kind = TokenKind::unclosed_comment;
    return true;
  }
  token.kind = TokenKind::comment;
  return true;
}

void read_word(TextCursor& cursor, Token& token) {
  if (cursor.take("(")) {
    token.kind = TokenKind::open;
  } else if (cursor.take(")")) {
    token.kind = TokenKind::close;
  } else if (const auto result = take_result(cursor)) {
    token.kind = TokenKind::result;
    token.text = *result;
  } else if (auto number = take_move_number(cursor)) {
    token.kind = TokenKind::number;
    token.text = std::move(*number);
  } else if (const auto nag = take_nag(cursor)) {
    token.kind = TokenKind::nag;
    token.nag = *nag;
  } else {
    token.kind = TokenKind::move;
    token.text = take_move(cursor);
  }
}

}  // namespace

Token take_token(TextCursor& cursor) {
  Token token = find_token(cursor);
  if (!cursor.at_end() && !read_tag(cursor, token) && !read_comment(cursor, token)) {
    read_word(cursor, token);
  }
  return token;
}

bool can_be_move(std::string_view word) {
  TextCursor cursor(word);
  const Token token = take_token(cursor);
  return token.kind == TokenKind::move && token.text == word && !word.starts_with('[') &&
         !word.starts_with('"');
}

void skip_text_line(TextCursor& cursor) {
  do {
    cursor.advance();
  } while (cursor.peek() != '\n' && !at_event_tag(cursor));
}

}  // namespace elsewhen::pgn
