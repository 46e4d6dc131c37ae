#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace elsewhen::ide {

/// A field for a query, which it colours.
class SqlEditor : public QPlainTextEdit {
  Q_OBJECT

public:
  SqlEditor();

  /// Unlike setPlainText(), it can be undone.
  void replace_text(const QString& text);

Q_SIGNALS:
  /// By Ctrl+Return.
  void run_wanted();

protected:
  void keyPressEvent(QKeyEvent* event) override;
  void changeEvent(QEvent* event) override;

private:
  QSyntaxHighlighter* highlighter_ = nullptr;
};

}  // namespace elsewhen::ide
