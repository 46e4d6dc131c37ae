#pragma once

#include <QString>

#include "ide/cursor.h"

/// Whether and how a move can be made now.

namespace elsewhen::ide {

/// Why nothing can be recorded at the cursor, as a sentence. Empty if it can.
QString why_frozen(const Cursor& cursor);

/// The same for a move, which the game may also forbid in the past.
QString why_unplayable(const Cursor& cursor);

/// Whether the cursor has been sent to the end of its branch.
bool is_in_the_present(const Cursor& cursor);

/// Whether players are choosing at once.
bool is_sealing(const World& world);

}  // namespace elsewhen::ide
