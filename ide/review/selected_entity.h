#pragma once

#include "elsewhen/stats.h"

#include "ide/cursor.h"

namespace elsewhen::ide {

/// What the inspector shows: the entity that is selected, or else the world.
inline EntityId selected_entity(const Cursor& cursor) {
  return cursor.selection().entity.value_or(world_entity);
}

}  // namespace elsewhen::ide
