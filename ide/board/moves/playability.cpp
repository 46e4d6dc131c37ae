#include "playability.h"

#include "ide/text.h"
#include "ide/visit.h"

namespace elsewhen::ide {

QString why_frozen(const Cursor& cursor) {
  const Visit* visit = Visit::of(cursor.document());
  if (visit != nullptr && !visit->seat()) {
    return QObject::tr("You are watching this match.");
  }
  if (visit == nullptr && cursor.document().is_read_only()) {
    return cursor.document().read_only_reason();
  }
  return cursor.frame() && !cursor.frame()->game->playable
             ? QObject::tr("This game's rules cannot be run here, so it can only be viewed.")
             : QString();
}

QString why_unplayable(const Cursor& cursor) {
  const std::optional<Offer>& offer = cursor.offer();
  const QString frozen = why_frozen(cursor);
  return frozen.isEmpty() && offer && !offer->why_not.empty()
             ? QObject::tr("No move can be made here: %1.").arg(to_qt(offer->why_not))
             : frozen;
}

bool is_in_the_present(const Cursor& cursor) {
  const Moment& here = cursor.moment();
  return cursor.document().branch(here.branch).tip_moment() == here;
}

bool is_sealing(const World& world) {
  return !world.get(world_entity, keys::together).is_nil();
}

}  // namespace elsewhen::ide
