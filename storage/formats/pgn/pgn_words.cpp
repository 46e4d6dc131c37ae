#include "pgn_words.h"

#include <algorithm>
#include <array>

#include "elsewhen/move_tree.h"
#include "elsewhen/parse_number.h"

namespace elsewhen::pgn {
namespace {

template <typename Meaning>
struct Spelling {
  std::string_view pattern;
  Meaning meaning;
};

// Where one pattern begins another, the longer comes first.
constexpr auto results = std::to_array<Spelling<std::string_view>>({
    {"1 - 0", "1-0"},
    {"1:0", "1-0"},
    {"0 - 1", "0-1"},
    {"0:1", "0-1"},
    {"1/2 - 1/2", "1/2-1/2"},
    {"1/2", "1/2-1/2"},
    {"½ - ½", "1/2-1/2"},
    {"½:½", "1/2-1/2"},
    {"½", "1/2-1/2"},
    {"0.5 - 0.5", "1/2-1/2"},
});

/// Symbols that are never part of a move, so a move may follow with no space.
constexpr auto sure_symbols = std::to_array<Spelling<int>>({
    {"!!", 3},  {"??", 4},  {"!?", 5},  {"?!", 6},  {"!", 1},    {"?", 2},  {"‼", 3},
    {"⁇", 4},   {"⁉", 5},   {"⁈", 6},   {"□", 7},   {"=/∞", 44}, {"∞", 13}, {"⩲", 14},
    {"⩱", 15},  {"±", 16},  {"∓", 17},  {"⨀", 22},  {"⟳", 32},   {"↑", 36}, {"→", 40},
    {"⇆", 132}, {"⇄", 132}, {"∆", 140}, {"⌓", 142},
});

/// Symbols made of characters that moves use too, so they count only at the end of a word.
constexpr auto ending_symbols = std::to_array<Spelling<int>>({
    {"+/-", 16},
    {"-/+", 17},
    {"+/=", 14},
    {"=/+", 15},
    {"+--", 20},
    {"+-", 18},
    {"-+", 19},
    {"+=", 14},
    {"=+", 15},
    {"=", 10},
    {"~", 13},
});

constexpr int novelty_nag = 146;
constexpr auto null_moves = std::to_array<std::string_view>({"--", "Z0", "0000", "@@@@"});
constexpr auto en_passant_marks = std::to_array<std::string_view>({"e. p.", "e.p", "ep"});

std::optional<int> take_sure_symbol(TextCursor& cursor) {
  for (const auto& [pattern, nag] : sure_symbols) {
    if (cursor.take(pattern)) {
      return nag;
    }
  }
  return std::nullopt;
}

bool at_separator(TextCursor cursor) {
  constexpr std::string_view separators = " \n{}();,.$*[";
  return separators.find(cursor.peek()) != std::string_view::npos || cursor.take("…");
}

bool at_word_end(TextCursor cursor) {
  return at_separator(cursor) || take_sure_symbol(cursor).has_value();
}

bool take_word(TextCursor& cursor, std::string_view pattern) {
  TextCursor ahead = cursor;
  if (!ahead.take(pattern) || !at_word_end(ahead)) {
    return false;
  }
  cursor = ahead;
  return true;
}

std::optional<int> take_symbol(TextCursor& cursor) {
  if (const auto nag = take_sure_symbol(cursor)) {
    return nag;
  }
  for (const auto& [pattern, nag] : ending_symbols) {
    if (take_word(cursor, pattern)) {
      return nag;
    }
  }
  return std::nullopt;
}

bool take_en_passant_mark(TextCursor& cursor) {
  return std::ranges::any_of(en_passant_marks, [&](std::string_view mark) {
    return take_word(cursor, mark) || take_word(cursor, std::string(mark) + '+') ||
           take_word(cursor, std::string(mark) + '#');
  });
}

/// Whether the move that ends in `last` so far has nothing more to it.
bool at_move_end(TextCursor cursor, char last) {
  if (is_ascii_letter(cursor.peek())) {
    return is_ascii_digit(last) && cursor.peek() == 'e' && take_en_passant_mark(cursor);
  }
  if ((last == '#' || last == '+') && take_result(cursor)) {
    return true;
  }
  return !is_ascii_digit(cursor.peek()) && (at_separator(cursor) || take_symbol(cursor));
}

std::size_t take_dots(TextCursor& cursor) {
  std::size_t dots = 0;
  for (TextCursor ahead = cursor;; cursor = ahead) {
    ahead.skip_blanks_and_lines();
    if (ahead.take(".")) {
      dots += 1;
    } else if (ahead.take("…")) {
      dots += 3;
    } else {
      return dots;
    }
  }
}

}  // namespace

std::optional<std::string_view> take_result(TextCursor& cursor) {
  if (cursor.take("*")) {
    return "*";
  }
  for (const auto& [pattern, result] : results) {
    if (take_word(cursor, pattern)) {
      return result;
    }
  }
  return std::nullopt;
}

std::optional<int> take_nag(TextCursor& cursor) {
  TextCursor ahead = cursor;
  if (ahead.take("$")) {
    const std::optional<int> nag = parse_number<int>(ahead.take_while(is_ascii_digit));
    if (nag) {
      cursor = ahead;
    }
    return nag;
  }
  if (is_ascii_letter(cursor.peek())) {
    return take_word(cursor, "N") ? std::optional(novelty_nag) : std::nullopt;
  }
  return take_symbol(cursor);
}

std::optional<std::string> take_move_number(TextCursor& cursor) {
  TextCursor ahead = cursor;
  std::string number(ahead.take_while(is_ascii_digit));
  if (number.empty() || number == "0000") {
    return std::nullopt;
  }
  if (const std::size_t dots = take_dots(ahead); dots > 0) {
    number += dots == 1 ? "." : "...";
  } else {
    // Digits also begin the moves 0-0, 11x22 and 5254.
    const bool move_follows = is_ascii_letter(ahead.peek()) && ahead.peek() != 'x';
    if (number.size() > 3 || !(move_follows || at_separator(ahead))) {
      return std::nullopt;
    }
  }
  cursor = ahead;
  return number;
}

bool take_filler(TextCursor& cursor) {
  if (is_ascii_letter(cursor.peek())) {
    return cursor.peek() == 'e' && take_en_passant_mark(cursor);
  }
  return cursor.take(",") || cursor.take(".") || cursor.take("…") || cursor.take("}") ||
         take_word(cursor, "+") || take_word(cursor, "++") || take_word(cursor, "#");
}

std::string take_move(TextCursor& cursor) {
  for (const std::string_view spelling : null_moves) {
    if (take_word(cursor, spelling)) {
      return std::string(MoveTree::null_move);
    }
  }
  std::string notation;
  do {
    notation += cursor.peek();
    cursor.advance();
  } while (!at_move_end(cursor, notation.back()));

  // The piece of a promotion, as in e8(Q), is no variation.
  const std::string_view piece = cursor.rest().substr(0, 3);
  if (piece.size() == 3 && piece[0] == '(' && is_ascii_capital(piece[1]) && piece[2] == ')') {
    cursor.take(piece);
    notation += piece;
  }
  return notation;
}

bool resembles_move(std::string_view word) {
  if (word == MoveTree::null_move || word.starts_with("O-O") || word.starts_with("0-0")) {
    return true;
  }
  constexpr std::size_t longest = 12;
  const bool odd_character = word.find_first_of("\"%&'<>[\\]^_`|") != std::string_view::npos;
  if (word.size() > longest || odd_character) {
    return false;
  }
  // The last square: a letter and a single digit, followed by at most a promotion and a check.
  const std::size_t rank = word.find_last_of("0123456789");
  return rank != std::string_view::npos && rank > 0 && is_ascii_letter(word[rank - 1]) &&
         std::ranges::count_if(word.substr(rank), is_ascii_letter) <= 1;
}

}  // namespace elsewhen::pgn
