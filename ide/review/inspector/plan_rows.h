#pragma once

#include <vector>

#include "ide/frame.h"

#include "stat_row.h"

namespace elsewhen::ide {

/// The rows that tell of an entity's plans, or of the plan that it is: each plan's title, what it
/// sets and expects in which turn, and a way to call it off.
std::vector<StatRow> plan_rows(const Frame& frame, const EntityId& entity);

}  // namespace elsewhen::ide
