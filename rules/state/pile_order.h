#pragma once

#include "elsewhen/journal.h"

namespace elsewhen {

/// Follows a thing's coming from `from` to where it is now: it goes on top of a pile, and outside
/// one it has no position.
void keep_pile_order(Journal& journal, const EntityId& thing, const Value& from);

}  // namespace elsewhen
