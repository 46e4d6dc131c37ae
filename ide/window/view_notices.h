#pragma once

#include <QStackedWidget>

#include "ide/cursor.h"

class QLabel;

/// What the window says while it shows one viewer's view.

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

/// Holds a panel that no facade can filter. While there is a viewer it says why, in its place.
class Screen : public QStackedWidget {
  Q_OBJECT

public:
  Screen(Cursor& cursor, QWidget* panel, const QString& reason);
};

/// The ground of a strip above the panels, in a viewer's colour.
void paint_strip(QWidget& strip, QColor colour);

}  // namespace elsewhen::ide
