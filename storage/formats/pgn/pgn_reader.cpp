#include <algorithm>
#include <set>
#include <utility>

#include "elsewhen/pgn.h"
#include "elsewhen/text.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "pgn_movetext.h"
#include "pgn_prose.h"
#include "pgn_tags.h"
#include "pgn_tokens.h"
#include "pgn_words.h"
#include "text/charset.h"

namespace elsewhen {
namespace pgn {
namespace {

bool is_tag(const Token& token) {
  return token.kind == TokenKind::tag || token.kind == TokenKind::broken_tag;
}

/// Reads one game, and decides where it begins and ends.
class GameReader {
public:
  explicit GameReader(TextCursor start) : cursor_(start), ahead_(start), token_{start} { peek(); }
  GameReader(const GameReader&) = delete;
  GameReader& operator=(const GameReader&) = delete;

  std::optional<MoveTree> read() {
    if (!find_start()) {
      return std::nullopt;
    }
    game_.line = token_.line();
    read_tags();
    read_moves();
    movetext_.finish();
    return std::move(game_);
  }

  /// Just after the last token that belongs to the game.
  const TextCursor& position() const { return cursor_; }

private:
  void peek() {
    ahead_ = cursor_;
    token_ = take_token(ahead_);
  }

  Token take() {
    Token taken = std::move(token_);
    cursor_ = ahead_;
    peek();
    return taken;
  }

  /// Skips text up to a game. Comments on the way are kept for its root.
  bool find_start() {
    while (token_.kind != TokenKind::end) {
      if (token_.kind == TokenKind::comment) {
        movetext_.add(take());
      } else if (at_game()) {
        return true;
      } else {
        cursor_ = token_.start;
        skip_text_line(cursor_);
        peek();
      }
    }
    return false;
  }

  bool at_game() const {
    if (token_.kind == TokenKind::broken_tag && !at_tag(token_.start)) {
      // Without a quote it may be any text in brackets, unless the tags go on right below.
      TextCursor below = ahead_;
      return below.take("\n ") && at_tag(below) && !at_event_tag(below);
    }
    return is_tag(token_) || token_.kind == TokenKind::unclosed_comment || at_moves(token_.start);
  }

  void read_tags() {
    std::set<std::string> names;
    while (is_tag(token_) || token_.kind == TokenKind::comment) {
      if (token_.kind == TokenKind::comment) {
        movetext_.add(take());
      } else if (token_.kind == TokenKind::broken_tag) {
        movetext_.report(take().line(), R"(a tag does not have the form [Name "value"])");
      } else if (!names.insert(token_.text).second &&
                 (token_.begins_paragraph || token_.text == "Event")) {
        return;  // This game had tags and nothing else.
      } else {
        Token tag = take();
        game_.tags.push_back({std::move(tag.text), std::move(tag.value)});
      }
    }
  }

  void read_moves() {
    bool after_result = false;
    while (!at_end_of_game(after_result)) {
      Token token = take();
      after_result = token.kind == TokenKind::result;
      if (token.kind == TokenKind::unclosed_comment) {
        movetext_.report(token.line(), "a comment opens with '{' and is never closed");
        return;
      }
      if (token.kind == TokenKind::broken_tag) {
        movetext_.report(token.line(), "there is text in [ ] among the moves");
      } else if (token.kind != TokenKind::result) {
        movetext_.add(std::move(token));
      } else if (!movetext_.in_variation()) {
        game_.termination = std::move(token.text);
      }
    }
  }

  bool at_end_of_game(bool after_result) {
    if (token_.kind == TokenKind::end || (is_tag(token_) && at_game())) {
      return true;
    }
    if (!game_.termination.empty() && !movetext_.in_variation()) {
      return !at_postscript();
    }
    const std::size_t moves = movetext_.moves_in_line();
    if (token_.kind == TokenKind::number && token_.text == "1." && token_.begins_line) {
      // Some number both sides' moves alike, so a second "1." alone proves nothing.
      return moves > 1 || (moves == 1 && (token_.begins_paragraph || after_result));
    }
    return moves > 0 && token_.kind == TokenKind::move && token_.begins_paragraph &&
           !movetext_.expects_move() && skip_trailing_prose();
  }

  /// Whether what follows the result still belongs to this game.
  bool at_postscript() {
    if (token_.kind == TokenKind::comment) {
      only_comments_remain_ =
          only_comments_remain_ || (token_.begins_paragraph && ends_after_comments());
      return !token_.begins_paragraph || only_comments_remain_;
    }
    if (token_.begins_paragraph) {
      return false;
    }
    if (token_.kind == TokenKind::open) {
      return at_moves(ahead_);
    }
    return token_.kind == TokenKind::unclosed_comment ||
           (!token_.begins_line &&
            (token_.kind == TokenKind::close || token_.kind == TokenKind::nag));
  }

  bool ends_after_comments() const {
    TextCursor ahead = ahead_;
    TokenKind kind = TokenKind::comment;
    while (kind == TokenKind::comment) {
      kind = take_token(ahead).kind;
    }
    return kind == TokenKind::end;
  }

  /// A game without a result may be followed by the title of the next.
  bool skip_trailing_prose() {
    if (game_.problem || resembles_move(token_.text) || !at_prose(token_.start)) {
      return false;
    }
    if (TextCursor ahead = cursor_; skip_prose_to_next_game(ahead)) {
      cursor_ = ahead;
      return true;
    }
    movetext_.report(token_.line(), "there is text among the moves that is not in a { } comment");
    return false;
  }

  TextCursor cursor_;
  TextCursor ahead_;  ///< Just after `token_`.
  Token token_;       ///< The next token, which is not yet taken.
  MoveTree game_;
  Movetext movetext_{game_};
  bool only_comments_remain_ = false;
};

/// Whether some word is all beyond ASCII, as no word of Latin-1 is, and yet is not UTF-8.
bool has_foreign_words(std::string_view bytes) {
  constexpr std::ptrdiff_t telling = 4;
  const auto is_high = [](unsigned char byte) { return byte >= 0x80; };
  for (const char* end = bytes.begin(); end != bytes.end();) {
    const char* const start = std::find_if(end, bytes.end(), is_high);
    end = std::find_if_not(start, bytes.end(), is_high);
    if (end - start >= telling && !is_utf8({start, end})) {
      return bytes.find('\0') == std::string_view::npos;  // UTF-16 has zeros.
    }
  }
  return false;
}

}  // namespace
}  // namespace pgn

PgnReader::PgnReader(std::string_view bytes, std::string_view encoding) {
  if (encoding.empty()) {
    text_ = decode_text(bytes);
    if (pgn::has_foreign_words(bytes)) {
      doubt_ =
          "its text was read as Latin-1, but seems to be in another encoding, such as Windows-1251";
    }
  } else if (const std::optional<Converted> converted = to_utf8(std::string(bytes), encoding)) {
    text_ = decode_text(converted->text);
    doubt_ = converted->bad_bytes > 0 ? bad_bytes_in(encoding) : "";
  } else {
    throw unknown_encoding(encoding);
  }
}

std::optional<MoveTree> PgnReader::next() {
  pgn::GameReader reader(TextCursor(text_, offset_, line_));
  std::optional<MoveTree> game = reader.read();
  offset_ = reader.position().offset();
  line_ = reader.position().line();
  return game;
}

}  // namespace elsewhen
