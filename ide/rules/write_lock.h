#pragma once

#include <QString>

#include "ide/cursor.h"
#include "ide/viewing.h"

namespace elsewhen::ide {

/// Why the rules cannot be changed at the cursor, as a sentence. Empty if they can.
inline QString write_lock(const Cursor& cursor) {
  if (cursor.document().is_read_only()) {
    return cursor.document().read_only_reason();
  }
  if (!cursor.frame()) {
    return QObject::tr("The match is still opening.");
  }
  if (!cursor.frame()->game->playable) {
    return QObject::tr("This game cannot be played here, so its rules cannot be changed.");
  }
  return {};
}

/// The same for the decks, of which a viewer may see a false picture.
inline QString deck_lock(const Cursor& cursor) {
  return cursor.viewer() ? view_lock(cursor) : write_lock(cursor);
}

}  // namespace elsewhen::ide
