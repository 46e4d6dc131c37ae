#include "sql_editor.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "ide/controls.h"
#include "ide/theme.h"

#include "row_choice.h"

namespace elsewhen::ide {
namespace {

class SqlHighlighter : public QSyntaxHighlighter {
public:
  explicit SqlHighlighter(QPlainTextEdit& editor)
      : QSyntaxHighlighter(editor.document()), editor_(&editor) {}

protected:
  void highlightBlock(const QString& text) override {
    const Theme& theme = theme_of(editor_->palette());
    // In the order of the pattern's groups.
    const QList<QColor> colours{theme.muted, theme.good, theme.series(3), theme.accent};
    for (auto found = tokens_.globalMatch(text); found.hasNext();) {
      const QRegularExpressionMatch token = found.next();
      setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                colours.at(token.lastCapturedIndex() - 1));
    }
  }

private:
  QPlainTextEdit* editor_;
  QRegularExpression tokens_{
      R"((--.*|/\*.*?\*/)|('[^']*'?)|\b(\d+(?:\.\d+)?)\b|\b()"
      "all|and|as|asc|between|by|case|cast|cross|desc|distinct|else|end|except|exists|explain|from|"
      "glob|group|having|in|inner|intersect|is|join|left|like|limit|not|null|offset|on|or|order|"
      R"(over|partition|pragma|recursive|select|then|union|using|values|when|where|with)\b)",
      QRegularExpression::CaseInsensitiveOption};
};

}  // namespace

SqlEditor::SqlEditor() : highlighter_(new SqlHighlighter(*this)) {
  setFont(code_font());
  setTabChangesFocus(true);
  setAccessibleName(tr("SQL query"));
  setPlaceholderText(
      tr("Write a query and press Ctrl+Return, or start from an example or a view."));
}

void SqlEditor::replace_text(const QString& text) {
  selectAll();
  insertPlainText(text);
  moveCursor(QTextCursor::Start);
}

void SqlEditor::keyPressEvent(QKeyEvent* event) {
  if (is_return(event->key()) && event->modifiers().testFlag(Qt::ControlModifier)) {
    Q_EMIT run_wanted();
  } else {
    QPlainTextEdit::keyPressEvent(event);
  }
}

void SqlEditor::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && highlighter_ != nullptr) {
    highlighter_->rehighlight();
  }
}

}  // namespace elsewhen::ide
