#pragma once

#include <QWidget>

#include "ide/cursor.h"

class QLabel;

namespace elsewhen::ide {

/// A coloured strip that names the viewer. It is hidden while there is none.
class ViewBanner : public QWidget {
  Q_OBJECT

public:
  explicit ViewBanner(Cursor& cursor);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void refresh();

  Cursor* cursor_;
  QLabel* heading_;
  QLabel* remark_;
};

}  // namespace elsewhen::ide
