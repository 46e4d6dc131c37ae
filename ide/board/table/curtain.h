#pragma once

#include <QWidget>

class QPushButton;

namespace elsewhen::ide {

/// Hides a whole window while the screen is passed on, and takes all its keys and clicks.
class Curtain : public QWidget {
  Q_OBJECT

public:
  explicit Curtain(QWidget& window);

  /// An empty name leaves it blank, until it is known who is next.
  void address(const QString& name, const QColor& colour, const QString& occasion);

  bool eventFilter(QObject* receiver, QEvent* event) override;

Q_SIGNALS:
  void lift_wanted();
  /// The user would rather see everything.
  void dismissed();

protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

private:
  bool take_key(QKeyEvent& key);

  QPushButton* dismiss_;
  QColor colour_;
};

}  // namespace elsewhen::ide
