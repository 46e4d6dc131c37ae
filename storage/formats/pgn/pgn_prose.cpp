#include "pgn_prose.h"

#include <algorithm>
#include <cstddef>

#include "pgn_tokens.h"
#include "pgn_words.h"

namespace elsewhen::pgn {
namespace {

/// The text just ahead. Each line may be judged, so a judgement must not cost more than this.
TextCursor glimpse(const TextCursor& cursor) {
  constexpr std::size_t reach = 400;
  return TextCursor(cursor.rest().substr(0, reach));
}

bool has_binary_bytes(std::string_view text) {
  return std::ranges::any_of(text, [](char byte) {
    return static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t';
  });
}

/// What stands at the start of a supposed game: its first line, and the moves right after that.
struct Tally {
  std::size_t moves = 0;
  std::size_t other_words = 0;
  bool has_result = false;

  bool is_settled() const { return has_result || other_words > moves + 2; }
};

Tally take_tally(TextCursor& cursor) {
  Tally tally;
  for (TextCursor ahead = cursor; !tally.is_settled(); cursor = ahead) {
    const Token token = take_token(ahead);
    const bool is_word = token.kind == TokenKind::move;
    const bool is_annotation = token.kind == TokenKind::comment || token.kind == TokenKind::nag;
    if (is_word && resembles_move(token.text)) {
      ++tally.moves;
    } else if (token.kind == TokenKind::end || (token.line() > 1 && !is_annotation)) {
      break;
    } else if (is_word) {
      ++tally.other_words;
    }
    tally.has_result = token.kind == TokenKind::result;
  }
  return tally;
}

}  // namespace

bool at_moves(TextCursor cursor) {
  const TextCursor start = glimpse(cursor);
  cursor = start;
  const TokenKind first = take_token(cursor).kind;
  if (first != TokenKind::number && first != TokenKind::move) {
    return false;
  }
  cursor = start;
  const Tally tally = take_tally(cursor);
  if (has_binary_bytes(cursor.since(start))) {
    return false;
  }
  if (first == TokenKind::move) {
    return tally.moves >= 2 && tally.other_words == 0;
  }
  // "1. e4 openings" is a title, but "1. e4 ee5 1-0" is a game with a slip that must be reported.
  return tally.moves + (tally.has_result && tally.moves > 0 ? 1U : 0U) > tally.other_words;
}

bool at_prose(TextCursor cursor) {
  cursor = TextCursor(glimpse(cursor).take_line());
  std::size_t moves = 0;
  std::size_t words = 0;
  for (Token token = take_token(cursor); token.kind != TokenKind::end; token = take_token(cursor)) {
    if (token.kind == TokenKind::move) {
      ++(resembles_move(token.text) ? moves : words);
    }
  }
  return words > moves;
}

bool skip_prose_to_next_game(TextCursor& cursor) {
  while (true) {
    TextCursor ahead = cursor;
    const Token token = take_token(ahead);
    const bool first_move = token.kind == TokenKind::number && token.text == "1.";
    if (token.kind == TokenKind::end || token.kind == TokenKind::tag ||
        token.kind == TokenKind::broken_tag || (first_move && at_moves(token.start))) {
      return true;
    }
    if (!at_prose(token.start)) {
      return false;
    }
    cursor = token.start;
    skip_text_line(cursor);
  }
}

}  // namespace elsewhen::pgn
