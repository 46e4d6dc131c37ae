#pragma once

#include <optional>
#include <span>

#include "elsewhen/journal.h"
#include "elsewhen/plans.h"

namespace elsewhen {

class Referee;

/// Of a plan.
inline constexpr Key steps_key{"steps"};
inline constexpr Key done_key{"done"};

/// The first plan with a step in this turn.
std::optional<EntityId> due_plan(const World& world, Turn turn);

/// Runs the plan's steps of this turn as one step of play, or cancels it.
void follow_plan(Referee& referee, const EntityId& plan);

/// Checks the plans that an edit has changed since the mark, and sets when they are due.
void settle_edited_plans(Journal& journal, const Journal::Mark& start);

}  // namespace elsewhen
