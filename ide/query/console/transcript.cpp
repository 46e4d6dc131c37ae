#include "transcript.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

#include "ide/controls.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

constexpr int most_lines = 2000;

}  // namespace

Transcript::Transcript() {
  setFont(code_font());
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setMaximumBlockCount(most_lines);
  setMinimumHeight(1);
  setAccessibleName(tr("The console's answers"));
  batch_.setSingleShot(true);
  batch_.setInterval(std::chrono::milliseconds(50));
  connect(&batch_, &QTimer::timeout, this, [this] {
    constexpr std::size_t lines_a_batch = 100;
    show_waiting(lines_a_batch);
    if (isVisible() && !waiting_.empty()) {
      batch_.start();
    }
  });
}

void Transcript::add(Kind kind, const QString& text) {
  add_later(kind, text);
  catch_up();
}

void Transcript::catch_up() {
  show_waiting(most_lines);
  scroll_to_end();
}

void Transcript::add_later(Kind kind, const QString& text) {
  constexpr qsizetype longest = 4000;
  const char* mark = kind == Kind::code ? "> " : "  ";
  QString whole = text;
  // These begin a new block too, and a block has one kind.
  whole.replace("\r\n", "\n").replace('\r', '\n').replace(QChar::ParagraphSeparator, '\n');
  for (const QString& line : whole.split('\n')) {
    const QString shown = line.size() > longest ? line.left(longest) + "…" : line;
    waiting_.push_back({kind, mark + shown});
    mark = "  ";
    if (waiting_.size() > most_lines) {
      waiting_.pop_front();
    }
  }
  if (isVisible() && !batch_.isActive()) {
    batch_.start();
  }
}

void Transcript::forget() {
  waiting_.clear();
  clear();
}

void Transcript::show_waiting(std::size_t most) {
  const bool follows = is_at_end();
  QTextCursor end(document());
  end.movePosition(QTextCursor::End);
  end.beginEditBlock();
  for (; most > 0 && !waiting_.empty(); --most, waiting_.pop_front()) {
    const Line& line = waiting_.front();
    if (!end.atStart()) {
      end.insertBlock();
    }
    end.block().setUserState(static_cast<int>(line.kind));
    end.insertText(line.text, format_of(line.kind));
  }
  end.endEditBlock();
  if (follows) {
    scroll_to_end();
  }
}

bool Transcript::is_at_end() const {
  return verticalScrollBar()->value() == verticalScrollBar()->maximum();
}

void Transcript::scroll_to_end() {
  verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

QTextCharFormat Transcript::format_of(Kind kind) const {
  const Theme& theme = theme_of(palette());
  // In the order of the kinds.
  const QList<QColor> colours{theme.accent, theme.text, theme.muted, theme.good, theme.bad};
  QTextCharFormat format;
  format.setForeground(colours.value(static_cast<int>(kind)));
  format.setFontItalic(kind == Kind::remark);
  return format;
}

void Transcript::showEvent(QShowEvent* event) {
  QPlainTextEdit::showEvent(event);
  show_waiting(most_lines);
}

void Transcript::resizeEvent(QResizeEvent* event) {
  const bool follows = is_at_end();
  QPlainTextEdit::resizeEvent(event);
  if (follows) {
    scroll_to_end();
  }
}

void Transcript::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() != QEvent::PaletteChange || document()->isEmpty()) {
    return;
  }
  QTextCursor line(document());
  line.beginEditBlock();
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    line.setPosition(block.position());
    line.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    line.setCharFormat(format_of(static_cast<Kind>(block.userState())));
  }
  line.endEditBlock();
}

void Transcript::paintEvent(QPaintEvent* event) {
  QPlainTextEdit::paintEvent(event);
  if (document()->isEmpty()) {
    QPainter painter(viewport());
    paint_hint(painter, viewport()->rect(), palette(), tr("Lua against the moment on show"),
               tr("\nAsk: world:all(\"thing\")\nEdit: world.globals.rain = true\n\n"
                  "What cards print shows here too."));
  }
}

}  // namespace elsewhen::ide
