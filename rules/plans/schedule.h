#pragma once

#include <optional>

#include "elsewhen/journal.h"
#include "elsewhen/world.h"

/// How plans are kept in stats, and when they are due.

namespace elsewhen {

/// Of a plan: all its steps, and how many of them have been taken.
inline constexpr Key steps_key{"steps"};
inline constexpr Key done_key{"done"};
/// Of a plan: Plan::title and Plan::goal.
inline constexpr Key title_key{"title"};
inline constexpr Key goal_key{"goal"};

/// The first plan with a step in this turn.
std::optional<EntityId> due_plan(const World& world, Turn turn);

/// Checks the plans that an edit has changed since the mark, and sets when they are due.
void settle_edited_plans(Journal& journal, const Journal::Mark& start);

}  // namespace elsewhen
