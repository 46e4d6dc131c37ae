#pragma once

#include <optional>
#include <vector>

#include <QString>

#include "elsewhen/viewpoint.h"
#include "elsewhen/workbench.h"

#include "ide/cursor.h"

/// What panels share in order to show one viewer's view. See "View as" in `docs/ide.md`.

namespace elsewhen::ide {

/// The players, the other characters, and the first of the entities that a facade is on.
std::vector<EntityId> possible_viewers(const World& world);

/// What to call a viewer, who may not be in the frame on show.
QString viewer_title(const Cursor& cursor, const EntityId& viewer);

/// Why a tool that needs the whole truth cannot be used now, as a sentence. Empty if it can.
QString view_lock(const Cursor& cursor);

/// As next_move(), but a decision takes in the world's phases around it: whether there was such a
/// phase may be a secret.
std::optional<Moment> next_seen_move(const Document& document, const Moment& from, Way way);

/// For each move of a seen turn, the true tick at its end. `truth` has that turn's true moves.
std::vector<Tick> true_move_ends(const TurnRecord& seen, const std::vector<Tick>& true_ticks,
                                 const std::vector<Move>& truth);

/// stat_series() for each of the stats. With a viewer it runs their facades once for every turn.
std::vector<std::vector<StatPoint>> series_as(Match& match, BranchId branch,
                                              const std::vector<StatName>& stats, Turn first,
                                              Turn last, const std::optional<EntityId>& viewer);

}  // namespace elsewhen::ide
