#pragma once

#include <cstddef>
#include <string>

#include <QString>

#include "elsewhen/look.h"
#include "elsewhen/records.h"

/// What the look says of effects and changes, at a cost that does not grow with the turn. `world`
/// is any world of that turn.

namespace elsewhen::ide {

/// Look::sentence(), unless the effect is so large that telling it would hold up a frame.
QString quick_sentence(const Look& look, const World& world, const TurnRecord& record,
                       std::size_t effect);

/// The title of the entity that a tick changed. If the world lacks it, because it is gone or still
/// to come, the changes around that tick tell what it is.
std::string title_at(const Look& look, const World& world, const TurnRecord& record,
                     std::size_t tick);

}  // namespace elsewhen::ide
