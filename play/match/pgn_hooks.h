#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "elsewhen/pgn.h"
#include "elsewhen/referee.h"

/// What a game says about PGN through `game.format("pgn", …)`, and what import and export agree on.

namespace elsewhen {

using Tags = std::vector<MoveTree::Tag>;

/// This tag's note is on the last moment of its game, so that it speaks for that line alone, and
/// no longer once play goes on.
inline constexpr std::string_view result_tag = "Result";

/// Whether the game has any of the hooks.
bool has_pgn_format(const Rulebook& rules);

/// The options that a record with these tags is played under. Throws an Error if the game refuses
/// the tags.
Value options_for_tags(const Rulebook& rules, const Tags& tags);

/// The tags that a record needs to start from the referee's world.
Tags starting_tags(Referee& referee);

/// How the next move in the referee's world is numbered.
PgnNumbering next_numbering(Referee& referee);

/// Puts each of `newer` in the place of the tags of its name, however they are capitalised, or else
/// at the end.
void override_tags(Tags& tags, const Tags& newer);

/// `1-0`, `0-1` or `1/2-1/2` for a finished match of two, and otherwise `*`.
std::string_view result_of(const World& world);

}  // namespace elsewhen
