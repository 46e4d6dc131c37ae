#pragma once

#include <optional>
#include <string>

#include "elsewhen/move_tree.h"

#include "text/text_cursor.h"

/// PGN's tag pairs, in both directions.
namespace elsewhen::pgn {

/// Whether `[Name "` comes next: the start of a tag, be it whole or broken.
bool at_tag(TextCursor cursor);

/// Whether `[Event "` comes next, which begins a game even in the middle of other text.
bool at_event_tag(TextCursor cursor);

/// Whether the line from here on is a tag that lacks its opening bracket or its opening quote.
bool at_damaged_tag(TextCursor cursor);

/// Moves past a whole tag, if one comes next.
std::optional<MoveTree::Tag> take_tag(TextCursor& cursor);

/// The name as tag_line() writes it.
std::string written_name(std::string_view name);

/// The tag as a line of the export format, with its line feed.
std::string tag_line(const MoveTree::Tag& tag);

}  // namespace elsewhen::pgn
