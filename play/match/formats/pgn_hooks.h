#pragma once

#include <string_view>

#include "elsewhen/pgn.h"

#include "format_hooks.h"

/// What a game says about PGN through `game.format("pgn", …)`, and what import and export agree on.

namespace elsewhen {

inline constexpr std::string_view pgn_format = "pgn";

/// Whether the game has any of the hooks.
bool has_pgn_format(const Rulebook& rules);

/// How the next move in the referee's world is numbered.
PgnNumbering next_numbering(Referee& referee);

/// Puts each of `newer` in the place of the tags of its name, however they are capitalised, or else
/// at the end.
void override_tags(Tags& tags, const Tags& newer);

/// `1-0`, `0-1` or `1/2-1/2` for a finished match of two, and otherwise `*`.
std::string_view result_of(const World& world);

}  // namespace elsewhen
