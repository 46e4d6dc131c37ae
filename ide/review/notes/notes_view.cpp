#include "notes_view.h"

#include <algorithm>

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBrowser>
#include <QVBoxLayout>
#include <QtMath>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "note_html.h"

namespace elsewhen::ide {
namespace {

/// Those on any moment of the move that the frame is in.
std::vector<Note> notes_of_move(const Document& document, const Frame& frame) {
  const Moment& now = frame.moment;
  // Notes lie at true ticks.
  const std::vector<Move> moves =
      frame.viewer ? document.moves(now.branch, now.turn) : frame.turn->moves;
  const auto move = std::ranges::lower_bound(moves, now.tick, {}, &Move::last_tick);
  const Time first{now.turn, move == moves.begin() ? Tick(0) : (move - 1)->last_tick.next()};
  Time last{now.turn, move == moves.end() ? now.tick : move->last_tick};

  // A fork may fall inside a move, and then more than one branch has recorded it.
  std::vector<Note> notes;
  BranchId holder = document.as_recorded({now.branch, last.turn, last.tick}).branch;
  for (;;) {
    const std::vector<Note>& all = document.notes_on(holder);
    const auto time = [](const Note& note) { return note.moment.time(); };
    notes.insert(notes.begin(), std::ranges::lower_bound(all, first, {}, time),
                 std::ranges::upper_bound(all, last, {}, time));
    const std::optional<ForkPoint>& fork = document.branch(holder).fork;
    if (!fork || fork->time() < first) {
      return notes;
    }
    last = fork->time();
    holder = fork->parent;
  }
}

}  // namespace

NotesView::NotesView(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      text_(new QTextBrowser),
      field_(new QPlainTextEdit),
      form_(make_form()) {
  text_->setObjectName("comments");
  text_->setAccessibleName(tr("Comments"));
  text_->setOpenLinks(false);
  text_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  text_->document()->setDocumentMargin(7);
  text_->installEventFilter(this);
  connect(text_, &QTextBrowser::anchorClicked, this, &NotesView::follow);

  auto* rule = new Bar;
  rule->setFixedHeight(1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(rule);
  column->addWidget(text_);
  column->addWidget(form_);
  form_->hide();
  hide();
}

QWidget* NotesView::make_form() {
  field_->setObjectName("comment_field");
  field_->setAccessibleName(tr("Comment"));
  field_->setPlaceholderText(tr("Write a comment. Shift+Enter starts a new line."));
  field_->setTabChangesFocus(true);
  field_->setMinimumHeight(24);
  field_->installEventFilter(this);
  auto* done = new QPushButton(tr("Done"));
  done->setObjectName("comment_done");
  done->setProperty("role", "primary");
  connect(done, &QPushButton::clicked, this, &NotesView::keep_written);
  auto* cancel = new QPushButton(tr("Cancel"));
  cancel->setObjectName("comment_cancel");
  connect(cancel, &QPushButton::clicked, this, &NotesView::close_field);

  auto* buttons = new Bar;
  buttons->add_space();
  buttons->add(cancel);
  buttons->add(done);
  auto* form = new QWidget;
  auto* column = new QVBoxLayout(form);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(field_);
  column->addWidget(buttons);
  return form;
}

void NotesView::refresh() {
  const Document& document = cursor_->document();
  notes_ = cursor_->frame() ? notes_of_move(document, *cursor_->frame()) : std::vector<Note>();
  const QString html =
      notes_html(notes_, document.is_read_only() ? NoteLinks::none : NoteLinks::edit_and_remove);
  if (html != shown_html_) {
    shown_html_ = html;
    set_text();
    fit();
  }
}

void NotesView::set_text() {
  text_->document()->setDefaultStyleSheet(notes_style_sheet(theme_of(palette())));
  text_->setHtml(shown_html_);
}

QString NotesView::plain_text() const {
  return text_->toPlainText();
}

void NotesView::limit_height(int height) {
  tallest_ = height;
  fit();
}

void NotesView::fit() {
  text_->setHidden(written_.has_value());
  form_->setVisible(written_.has_value());
  setVisible(written_ || !shown_html_.isEmpty());
  if (written_) {
    constexpr int form_height = 160;
    setFixedHeight(std::min(tallest_, form_height));
  } else if (!shown_html_.isEmpty()) {
    text_->document()->setTextWidth(parentWidget()->width());
    const int needed = qCeil(text_->document()->size().height()) + 2;
    text_->setVerticalScrollBarPolicy(needed > tallest_ ? Qt::ScrollBarAlwaysOn
                                                        : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::min(tallest_, needed));
    text_->document()->setTextWidth(text_->viewport()->width());
  }
}

void NotesView::add_comment() {
  if (written_) {
    field_->setFocus();
  } else if (cursor_->frame()) {
    write(
        {.moment = cursor_->frame()->moment, .kind = std::string(note_kinds::comment), .text = {}});
  }
}

void NotesView::follow(const QUrl& link) {
  const auto note = std::ranges::find(notes_, NoteId(link.path().toLongLong()), &Note::id);
  if (note == notes_.end()) {
    return;
  }
  if (link.scheme() == edit_note_scheme) {
    write(*note);
  } else {
    cursor_->document().remove_note(note->id);
  }
}

void NotesView::write(const Note& note) {
  written_ = note;
  field_->setPlainText(to_qt(note.text));
  field_->moveCursor(QTextCursor::End);
  fit();
  field_->setFocus();
}

void NotesView::keep_written() {
  std::optional<Note> note = written_;
  close_field();
  if (!note) {
    return;
  }
  Document& document = cursor_->document();
  const QString text = field_->toPlainText().trimmed();
  if (note->id == NoteId()) {
    if (!text.isEmpty()) {
      note->text = text.toStdString();
      document.add_note(*note);
    }
  } else if (text.isEmpty() && note->kind != note_kinds::bookmark) {
    document.remove_note(note->id);
  } else {
    document.rewrite_note(note->id, text);
  }
}

void NotesView::close_field() {
  written_.reset();
  // Otherwise the focus would pass to a neighbour that keeps the keys for stepping to itself.
  if (QWidget* focused = focusWidget()) {
    focused->clearFocus();
  }
  fit();
}

bool NotesView::eventFilter(QObject* watched, QEvent* event) {
  if (watched == text_) {
    // Text that is only read leaves the keys for stepping to the window.
    return event->type() == QEvent::ShortcutOverride;
  }
  if (event->type() != QEvent::KeyPress) {
    return false;
  }
  const auto* press = static_cast<QKeyEvent*>(event);
  const bool enters = is_return(press->key()) && !press->modifiers().testFlag(Qt::ShiftModifier);
  if (enters) {
    keep_written();
    return true;
  }
  if (press->key() == Qt::Key_Escape) {
    close_field();
    return true;
  }
  return false;
}

void NotesView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    set_text();
  }
  QWidget::changeEvent(event);
}

}  // namespace elsewhen::ide
