#pragma once

#include <QStackedWidget>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// Holds a panel that no facade can filter. While there is a viewer it says why, in its place.
class PanelScreen : public QStackedWidget {
  Q_OBJECT

public:
  PanelScreen(Cursor& cursor, QWidget* panel, const QString& reason);
};

}  // namespace elsewhen::ide
