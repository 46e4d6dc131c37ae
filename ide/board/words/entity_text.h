#pragma once

#include <QString>
#include <QStringList>

#include "ide/frame.h"

/// Entities in a player's words.

namespace elsewhen::ide {

/// As a sentence calls it: "white knight".
QString title_of(const Frame& frame, const EntityId& entity);

/// As a heading calls it: "White knight".
QString name_of(const Frame& frame, const EntityId& entity);

/// The first of the stats that a game gave an entity for its own purposes, as `key value`.
QStringList own_stats(const World& world, const EntityId& entity, qsizetype most);

}  // namespace elsewhen::ide
