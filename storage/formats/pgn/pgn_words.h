#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/text_cursor.h"

/// The words of PGN's movetext. Each `take_` function moves the cursor only if it finds its word.
namespace elsewhen::pgn {

/// A termination marker, in its standard spelling.
std::optional<std::string_view> take_result(TextCursor& cursor);

/// `$14`, or a symbol that stands for a NAG.
std::optional<int> take_nag(TextCursor& cursor);

/// `12`, `12.` or `12...`, however its dots are spaced and spelled.
std::optional<std::string> take_move_number(TextCursor& cursor);

/// Something that says nothing: a comma, a spare dot or brace, `e.p.`, a check sign by itself.
bool take_filler(TextCursor& cursor);

/// Whatever comes next, as a move: at least one character, and up to any annotation.
std::string take_move(TextCursor& cursor);

/// Whether a word has the look of a move, such as a square in it. This only tells moves from
/// prose where either may stand; inside a game every word is passed on.
bool resembles_move(std::string_view word);

}  // namespace elsewhen::pgn
