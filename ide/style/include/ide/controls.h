#pragma once

#include <QString>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPainter;
class QToolButton;

/// The small pieces that give all panels one look. Qt takes text for HTML unless it is told not
/// to, and names and comments come from other people's files: these tell it.

namespace elsewhen::ide {

/// A label that shows its text as typed. `role` is one of those that apply_theme() lists.
QLabel* plain_label(const QString& text = {}, const char* role = nullptr,
                    QWidget* parent = nullptr);

/// Text for a tooltip, or any other place that takes rich text, that shows as typed.
QString as_typed(const QString& text);

/// Text for a menu item, a tab or a button, in which `&` shows as typed.
QString without_mnemonics(QString text);

/// A clock's time, rounded up: "2:05".
QString minutes_and_seconds(double seconds);

/// Whether a key is Return, or the keypad's Enter.
constexpr bool is_return(int key) {
  return key == Qt::Key_Return || key == Qt::Key_Enter;
}

/// A flat button. With an empty `text` it shows only its icon.
QToolButton* tool_button(const QIcon& icon, const QString& text, const QString& tooltip,
                         QWidget* parent = nullptr);

/// The strip of controls at the top of a panel.
class Bar : public QWidget {
public:
  explicit Bar(QWidget* parent = nullptr);

  /// Puts the widget at the right of the others, and owns it.
  void add(QWidget* widget, int stretch = 0);
  /// What is added after this keeps to the right edge.
  void add_space();

private:
  QHBoxLayout* row_;
};

/// What an empty panel says: what is missing, and what to do about it.
void paint_hint(QPainter& painter, const QRect& area, const QPalette& palette, const QString& title,
                const QString& advice);

/// The same as a widget.
class Hint : public QWidget {
public:
  Hint(QString title, QString advice, QWidget* parent = nullptr);

  void set(const QString& title, const QString& advice);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  QString title_;
  QString advice_;
};

}  // namespace elsewhen::ide
