#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace elsewhen::ide {

class SqlEditor : public QPlainTextEdit {
  Q_OBJECT

public:
  explicit SqlEditor(QWidget* parent = nullptr);

  /// Unlike setPlainText(), it can be undone.
  void replace_text(const QString& text);

Q_SIGNALS:
  void run_wanted();

protected:
  void keyPressEvent(QKeyEvent* event) override;
  void changeEvent(QEvent* event) override;

private:
  QSyntaxHighlighter* highlighter_ = nullptr;
};

}  // namespace elsewhen::ide
