#pragma once

#include <string_view>
#include <vector>

#include "elsewhen/move_tree.h"
#include "elsewhen/note.h"
#include "elsewhen/referee.h"

/// What a game says through `game.format`, whichever the format of its records.

namespace elsewhen {

using Tags = std::vector<MoveTree::Tag>;

/// This tag's note is on the last moment of its game, so that it speaks for that line alone, and
/// no longer once play goes on.
inline constexpr std::string_view result_tag = "Result";

inline bool is_result_tag(const Note& note) {
  return note.kind == note_kinds::tag && note.key == result_tag;
}

/// The function of that name in the game's format, or null.
const Card* format_hook(const Rulebook& rules, std::string_view format, std::string_view name);

/// The table that such a function returns for the referee's world. Empty if there is no function.
Value::Map ask_format(Referee& referee, std::string_view format, std::string_view name);

/// The options that a record with these tags is played under. Throws an Error if the game refuses
/// the tags. Of two tags with one name, the first counts.
Value options_for_tags(const Rulebook& rules, std::string_view format, Value::Map tags);

/// The tags that a record needs to start from the referee's world.
Tags starting_tags(Referee& referee, std::string_view format);

}  // namespace elsewhen
