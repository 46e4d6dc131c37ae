#pragma once

#include <QPlainTextEdit>
#include <QStringList>

namespace elsewhen::ide {

/// A prompt that grows with its lines, and recalls what was entered by Up and Down.
class ConsoleInput : public QPlainTextEdit {
  Q_OBJECT

public:
  ConsoleInput();

  void set_code(const QString& code);
  /// As Return does.
  void enter();

Q_SIGNALS:
  void entered(const QString& code);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void recall(qsizetype index);
  void fit_height();

  QStringList earlier_;
  /// The one on show. Past the last, it is the draft.
  qsizetype recalled_ = 0;
  QString draft_;
};

}  // namespace elsewhen::ide
