#pragma once

#include "elsewhen/explain.h"

namespace elsewhen {

/// Throws an Error that lists what exists, unless the entity has existed by that moment.
void require_ever_existed(Match& match, const Moment& at, const EntityId& entity);

}  // namespace elsewhen
