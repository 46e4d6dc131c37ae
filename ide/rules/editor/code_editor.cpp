#include "code_editor.h"

#include <algorithm>
#include <map>

#include <QGuiApplication>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QVBoxLayout>
#include <Qsci/qscilexerlua.h>

#include "ide/colours.h"
#include "ide/theme.h"

#include "files/game_files.h"
#include "scintilla_calls.h"

namespace elsewhen::ide {
namespace {

using Lua = QsciLexerLua;

constexpr const char* keywords =
    "and break do else elseif end false for function goto if in local nil not or repeat return "
    "then true until while";
constexpr const char* library =
    "assert error ipairs math next pairs pcall print require select string table tonumber "
    "tostring type utf8";

/// QScintilla crashes if it opens a list at a point that lies on no screen.
bool is_on_a_screen(const QsciScintilla& view, long position) {
  const QPoint point(static_cast<int>(send(view, Sci::SCI_POINTXFROMPOSITION, 0, position)),
                     static_cast<int>(send(view, Sci::SCI_POINTYFROMPOSITION, 0, position)));
  return QGuiApplication::screenAt(view.mapToGlobal(point)) != nullptr;
}

}  // namespace

struct CodeEditor::Files {
  struct Place {
    QsciDocument document;
    long caret = 0;
    int first_line = 0;
  };

  std::map<QString, Place> places;
};

CodeEditor::CodeEditor(const char* name)
    : view_(new Sci(this)), marks_(*view_), files_(std::make_unique<Files>()) {
  view_->setObjectName(name);
  view_->setAccessibleName(tr("Lua code"));
  view_->setProperty("keeps_keys", true);
  view_->setFrameShape(QFrame::NoFrame);
  view_->setMinimumHeight(30);
  view_->installEventFilter(this);
  view_->setAutoIndent(true);
  view_->setBraceMatching(Sci::SloppyBraceMatch);
  view_->setMarginLineNumbers(number_margin, true);
  view_->setCaretLineVisible(true);
  view_->setCaretWidth(2);
  view_->setExtraDescent(2);
  view_->setScrollWidth(1);
  view_->setScrollWidthTracking(true);
  send(*view_, Sci::SCI_AUTOCSETSEPARATOR, '\n');
  send(*view_, Sci::SCI_AUTOCSETMAXHEIGHT, 9);
  set_up_document();
  set_colours();

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(view_);
  setFocusProxy(view_);

  connect(view_, &Sci::textChanged, this, [this] {
    if (!is_opening_) {
      marks_.mark_sought(0);
      Q_EMIT edited();
    }
  });
  connect(view_, &Sci::marginClicked, this,
          [this](int /*margin*/, int index) { Q_EMIT margin_clicked(index + 1); });
  connect(view_, &Sci::linesChanged, this, &CodeEditor::fit_margin);
  connect(view_, &Sci::SCN_CHARADDED, this, [this] { prompt(Occasion::typing); });
}

CodeEditor::~CodeEditor() = default;

void CodeEditor::set_up_document() {
  view_->setUtf8(true);
  view_->setEolMode(Sci::EolUnix);
  view_->setIndentationsUseTabs(false);
  view_->setTabWidth(2);
  view_->setBackspaceUnindents(true);
  send(*view_, Sci::SCI_SETLEXER,
       is_data_file(file_.toStdString()) ? Sci::SCLEX_NULL : Sci::SCLEX_LUA);
  send_text(*view_, Sci::SCI_SETKEYWORDS, 0, keywords);
  send_text(*view_, Sci::SCI_SETKEYWORDS, 1, library);
  send_text(*view_, Sci::SCI_SETKEYWORDS, 2, "game world self");
}

void CodeEditor::set_colours() {
  const Theme& theme = theme_of(palette());
  const auto style = [&](int number, const QColor& ink) {
    set_style(*view_, number, ink, theme.panel);
  };
  const QFont font = code_font();
  send_text(*view_, Sci::SCI_STYLESETFONT, Sci::STYLE_DEFAULT, QFontInfo(font).family());
  send(*view_, Sci::SCI_STYLESETSIZEFRACTIONAL, Sci::STYLE_DEFAULT,
       qRound(font.pointSizeF() * 100));
  style(Sci::STYLE_DEFAULT, theme.text);
  send(*view_, Sci::SCI_STYLECLEARALL);
  for (const int comment : {Lua::Comment, Lua::LineComment}) {
    style(comment, theme.muted);
  }
  for (const int text : {Lua::String, Lua::Character, Lua::LiteralString, Lua::UnclosedString}) {
    style(text, theme.good);
  }
  style(Lua::Keyword, theme.accent);
  style(Lua::Number, theme.bad);
  style(Lua::BasicFunctions, theme.series(0));
  style(Lua::StringTableMathsFunctions, theme.series(3).darker(theme.dark ? 100 : 125));
  style(Sci::STYLE_LINENUMBER, theme.muted);
  set_style(*view_, Sci::STYLE_BRACELIGHT, theme.text, theme.selected);
  style(Sci::STYLE_BRACEBAD, theme.bad);

  marks_.set_colours(theme);
  view_->setCaretForegroundColor(theme.text);
  const QColor caret_line = with_alpha(theme.muted, 22);
  view_->setCaretLineBackgroundColor(caret_line);
  view_->setSelectionBackgroundColor(mixed(theme.panel, theme.accent, 0.3));
  view_->resetSelectionForegroundColor();
  view_->setCallTipsBackgroundColor(theme.raised);
  view_->setCallTipsForegroundColor(theme.text);
  fit_margin();
}

void CodeEditor::fit_margin() {
  const qsizetype digits = std::max<qsizetype>(3, QString::number(view_->lines()).size());
  if (is_excerpt_) {
    view_->setMarginWidth(number_margin, 0);
  } else {
    view_->setMarginWidth(number_margin, QString(digits + 1, '0'));
  }
}

void CodeEditor::make_excerpt() {
  is_excerpt_ = true;
  view_->setMarginWidth(sign_margin, 6);
  view_->setCaretWidth(0);
  view_->setCaretLineVisible(false);
  view_->setBraceMatching(Sci::NoBraceMatch);
  view_->setWrapMode(Sci::WrapWord);
  view_->setWrapIndentMode(Sci::WrapIndentDeeplyIndented);
  view_->setFocusPolicy(Qt::ClickFocus);
  set_read_only(true);
  fit_margin();
}

void CodeEditor::set_read_only(bool read_only) {
  is_read_only_ = read_only;
  view_->setReadOnly(read_only);
}

void CodeEditor::open(const QString& file, const QString& text) {
  const QScopedValueRollback opening(is_opening_, true);
  Files::Place& left = files_->places[file_];
  left.caret = send(*view_, Sci::SCI_GETCURRENTPOS);
  left.first_line = view_->firstVisibleLine();
  const bool is_other = file_ != file;
  file_ = file;
  const Files::Place& place = files_->places[file];
  if (is_other) {
    marks_.mark_sought(0);
    view_->setDocument(place.document);
    set_up_document();
  }
  const bool is_new = view_->text() != text;
  if (is_new) {
    view_->markerDeleteAll();
    view_->setText(text);
  }
  if ((is_other || is_new) && !is_excerpt_) {
    send(*view_, Sci::SCI_GOTOPOS, place.caret);
    view_->setFirstVisibleLine(place.first_line);
    view_->setScrollWidth(1);
  }
  view_->setReadOnly(is_read_only_);
  fit_margin();
}

QString CodeEditor::text() const {
  return view_->text();
}

void CodeEditor::replace_text(const QString& text) {
  const long caret = send(*view_, Sci::SCI_GETCURRENTPOS);
  const int first_line = view_->firstVisibleLine();
  send(*view_, Sci::SCI_TARGETWHOLEDOCUMENT);
  send_text(*view_, Sci::SCI_REPLACETARGET, text.toUtf8().size(), text);
  send(*view_, Sci::SCI_GOTOPOS, caret);
  view_->setFirstVisibleLine(first_line);
}

void CodeEditor::insert(qsizetype index, const QString& text, const QString& word) {
  const long start = view_->text().left(index).toUtf8().size();
  send_text(*view_, Sci::SCI_INSERTTEXT, start, text);
  const long word_start = start + text.left(text.indexOf(word)).toUtf8().size();
  send(*view_, Sci::SCI_SETSEL, word_start, word_start + word.toUtf8().size());
  centre_caret();
}

int CodeEditor::line() const {
  return static_cast<int>(
      send(*view_, Sci::SCI_LINEFROMPOSITION, send(*view_, Sci::SCI_GETCURRENTPOS)) + 1);
}

void CodeEditor::show_line(int line) {
  reveal_line(line);
  marks_.mark_sought(this->line());
  centre_caret();
}

void CodeEditor::reveal_line(int line) {
  const int index = std::clamp(line, 1, view_->lines()) - 1;
  const long row = index - view_->firstVisibleLine();
  const bool is_well_in_sight =
      isVisible() && row > 0 && row < send(*view_, Sci::SCI_LINESONSCREEN) - 1;
  send(*view_, Sci::SCI_GOTOPOS, send(*view_, Sci::SCI_GETLINEINDENTPOSITION, index));
  marks_.mark_sought(0);
  if (!is_well_in_sight) {
    centre_caret();
  }
}

void CodeEditor::centre_caret() {
  centres_when_shown_ = !isVisible();
  const long rows = send(*view_, Sci::SCI_LINESONSCREEN);
  view_->setFirstVisibleLine(static_cast<int>(std::max(0L, line() - 1 - rows / 3)));
}

bool CodeEditor::find(const QString& text, Search search) {
  const long start = send(*view_, Sci::SCI_GETSELECTIONSTART);
  const long from = search == Search::next ? send(*view_, Sci::SCI_GETSELECTIONEND) : start;
  const long length = send(*view_, Sci::SCI_GETLENGTH);
  const long far_end = search == Search::previous ? 0 : length;
  const QByteArray bytes = text.toUtf8();
  send(*view_, Sci::SCI_SETSEARCHFLAGS, 0);
  const auto matches_from = [&](long origin) {
    send(*view_, Sci::SCI_SETTARGETRANGE, origin, far_end);
    return view_->SendScintilla(Sci::SCI_SEARCHINTARGET, static_cast<uintptr_t>(bytes.size()),
                                bytes.constData()) >= 0;
  };
  if (!matches_from(from) && !matches_from(length - far_end)) {
    return false;
  }
  send(*view_, Sci::SCI_SETSEL, send(*view_, Sci::SCI_GETTARGETSTART),
       send(*view_, Sci::SCI_GETTARGETEND));
  centre_caret();
  return true;
}

void CodeEditor::prompt(Occasion occasion) {
  if (!prompter_.completions || is_read_only_) {
    return;
  }
  const long caret = send(*view_, Sci::SCI_GETCURRENTPOS);
  const long start = send(*view_, Sci::SCI_POSITIONFROMLINE, line() - 1);
  const QString before = view_->text(static_cast<int>(start), static_cast<int>(caret));
  const QString word = QRegularExpression(R"(\w*$)").match(before).captured();
  if (!is_on_a_screen(*view_, caret) || !is_on_a_screen(*view_, caret - word.toUtf8().size())) {
    return;
  }
  if (before.endsWith(')')) {
    send(*view_, Sci::SCI_CALLTIPCANCEL);
  } else if (const QString signature = prompter_.signature(before); !signature.isEmpty()) {
    send_text(*view_, Sci::SCI_CALLTIPSHOW, caret, signature);
  }
  const bool asked = occasion == Occasion::request;
  const QString lead = before.chopped(word.size());
  const bool is_eager = lead.endsWith('.') || lead.endsWith(':') || word.size() >= 3;
  const QStringList words = asked || is_eager ? prompter_.completions(before) : QStringList();
  // A word that is whole needs no list, which would take the Return that follows it.
  if (!words.isEmpty() && (asked || !words.contains(word))) {
    send_text(*view_, Sci::SCI_AUTOCSHOW, word.toUtf8().size(), words.join('\n'));
  } else if (view_->isListActive()) {
    view_->cancelList();
  }
}

bool CodeEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
  if (key == nullptr) {
    return false;
  }
  if (key->keyCombination() == (Qt::CTRL | Qt::Key_Space)) {
    prompt(Occasion::request);
    return true;
  }
  // Scintilla would swallow an Escape that it has no use for.
  if (key->key() == Qt::Key_Escape && !view_->isListActive() && !view_->isCallTipActive()) {
    event->ignore();
    return true;
  }
  return false;
}

void CodeEditor::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
    set_colours();
  }
}

void CodeEditor::showEvent(QShowEvent* /*event*/) {
  if (centres_when_shown_) {
    centre_caret();
  }
}

}  // namespace elsewhen::ide
