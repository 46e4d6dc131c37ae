#pragma once

#include "elsewhen/editor.h"

namespace elsewhen {

/// Follows a thing's coming from `from` to where it is now: it goes on top of a pile, and outside
/// one it has no position.
void keep_pile_order(Journal& journal, const EntityId& thing, const Value& from);

/// Whether the viewer sees a card of that pile.
bool can_see_card(const World& world, const EntityId& viewer, const EntityId& pile,
                  const EntityId& card);

}  // namespace elsewhen
