#pragma once

#include "text/text_cursor.h"

/// Tells PGN from the titles and other text that people put between games.
namespace elsewhen::pgn {

/// Whether the moves of a game without tags begin here.
bool at_moves(TextCursor cursor);

/// Whether the line from here on has more words than moves.
bool at_prose(TextCursor cursor);

/// Moves past lines of prose, and says whether they lead to another game or to the end.
bool skip_prose_to_next_game(TextCursor& cursor);

}  // namespace elsewhen::pgn
