#pragma once

#include <QWidget>

#include "ide/cursor.h"

namespace elsewhen::ide {

class InspectorPanel : public QWidget {
  Q_OBJECT

public:
  explicit InspectorPanel(Cursor& cursor, QWidget* parent = nullptr);
};

}  // namespace elsewhen::ide
