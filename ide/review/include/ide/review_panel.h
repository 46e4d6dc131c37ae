#pragma once

#include <QWidget>

#include "ide/cursor.h"

namespace elsewhen::ide {

class ReviewPanel : public QWidget {
  Q_OBJECT

public:
  explicit ReviewPanel(Cursor& cursor, QWidget* parent = nullptr);
};

}  // namespace elsewhen::ide
