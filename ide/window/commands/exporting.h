#pragma once

#include "ide/cursor.h"

class QWidget;

namespace elsewhen::ide {

/// Asks for a file and one of the game's formats, and writes it. A record holds every branch; the
/// other formats hold the cursor's moment, as its viewer knows it. It returns at once.
void export_match(Cursor& cursor, QWidget* parent);

}  // namespace elsewhen::ide
