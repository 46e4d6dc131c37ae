#pragma once

#include <vector>

#include "ide/cursor.h"

#include "art_names.h"

namespace elsewhen::ide {

/// The entities of the same type, or if it has none, those of its kind that have none either.
std::vector<EntityId> all_alike(const World& world, const EntityId& entity);

/// What the user has settled on.
struct SpriteOrder {
  EntityId entity;
  bool for_all_alike = false;
  std::vector<SpriteLayer> layers{};
  Files pictures{};  ///< Those of the layers, by the paths that the layers use.
};

/// Records the pictures that the game lacks and then the sprite, at the cursor. Those pictures go
/// into the game's folder too, if there is one.
void record_sprite(Cursor& cursor, SpriteOrder order);

}  // namespace elsewhen::ide
