#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/text_cursor.h"

/// PGN's comments, in both directions.
namespace elsewhen::pgn {

/// Moves past the comment that begins at the cursor's `{`, and returns its text. If it is never
/// closed, this returns nothing and moves to where the next game begins.
std::optional<std::string> take_brace_comment(TextCursor& cursor);

/// Moves past the comment that begins at the cursor's `;`, and those on the lines right below.
std::string take_line_comment(TextCursor& cursor);

/// The text as a comment that any reader ends in the right place.
std::string braced(std::string_view text);

}  // namespace elsewhen::pgn
