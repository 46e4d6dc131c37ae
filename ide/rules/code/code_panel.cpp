#include "ide/code_panel.h"

#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/icons.h"
#include "ide/text.h"

#include "card_template.h"
#include "code_debugging.h"
#include "code_versions.h"
#include "conflict_notice.h"
#include "debugger/debug_pane.h"
#include "editor/code_editor.h"
#include "editor/find_bar.h"
#include "file_pane.h"
#include "files/card_code.h"
#include "replay_strip.h"
#include "write_lock.h"

namespace elsewhen::ide {
namespace {

QComboBox* chooser(const char* name, const QString& purpose) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setToolTip(purpose);
  box->setAccessibleName(purpose);
  box->setProperty("keeps_keys", true);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(4);
  box->setMaximumWidth(230);
  box->setMaxVisibleItems(20);
  return box;
}

}  // namespace

struct CodePanel::Parts {
  explicit Parts(Cursor& cursor)
      : file_chooser(
            chooser("code_files", tr("The file on show. A dot marks text that is not applied."))),
        card_chooser(chooser("code_cards", tr("Jump to a card"))),
        files(new FilePane(cursor, *file_chooser)),
        find(new FindBar(files->editor())),
        remark(new Notice("code_state")),
        conflict(new ConflictNotice(cursor)),
        replay(new ReplayStrip(cursor)),
        pause(new DebugPane(cursor)),
        versions(new CodeVersions(cursor, *files, *conflict, *replay)),
        debugging(new CodeDebugging(cursor, *files, *pause)) {}

  QComboBox* file_chooser;
  QComboBox* card_chooser;
  FilePane* files;
  FindBar* find;
  Notice* remark;
  ConflictNotice* conflict;
  ReplayStrip* replay;
  DebugPane* pause;
  CodeVersions* versions;
  CodeDebugging* debugging;
  QToolButton* revert = nullptr;
  QPushButton* apply = nullptr;
  /// What the card chooser lists. They cannot be run.
  std::vector<Card> cards;
};

CodePanel::CodePanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent), cursor_(&cursor), parts_(std::make_unique<Parts>(cursor)) {
  setObjectName("code_panel");
  auto* halves = new QSplitter(Qt::Vertical);
  halves->setChildrenCollapsible(false);
  halves->addWidget(parts_->files);
  halves->addWidget(parts_->pause);
  halves->setSizes({5500, 4500});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(make_bar());
  column->addWidget(parts_->find);
  column->addWidget(parts_->remark);
  column->addWidget(parts_->conflict);
  column->addWidget(parts_->replay);
  column->addWidget(halves, 1);
  setFocusProxy(&parts_->files->editor());
  bind_keys();

  connect(cursor_, &Cursor::new_card_wanted, this, &CodePanel::add_card);
  connect(parts_->files, &FilePane::listed, this, &CodePanel::list_cards);
  connect(parts_->files, &FilePane::changed, this, &CodePanel::show_state);
  connect(parts_->debugging, &CodeDebugging::about_to_show, this, &CodePanel::come_forward);
  parts_->files->follow_frame();
}

CodePanel::~CodePanel() = default;

QWidget* CodePanel::make_bar() {
  Parts& parts = *parts_;
  auto* bar = new Bar;
  const auto add_button = [this, bar](const char* name, const QIcon& icon, const QString& text,
                                      const QString& tooltip, const auto& run) {
    QToolButton* button = tool_button(icon, text, tooltip);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, this, run);
    bar->add(button);
    return button;
  };
  parts.card_chooser->setPlaceholderText(tr("Go to card"));
  connect(parts.card_chooser, &QComboBox::activated, this, &CodePanel::jump_to_card);
  bar->add(parts.file_chooser, 3);
  bar->add(parts.card_chooser, 3);
  add_button("find", icons::search(), {}, tr("Find (Ctrl+F)"), [this] { parts_->find->start(); });
  add_button("breakpoint", line_icon("", "M7.5 12A4.5 4.5 0 1 0 16.5 12A4.5 4.5 0 1 0 7.5 12"), {},
             tr("Set or remove a breakpoint on this line (F9)"),
             [this] { parts_->debugging->toggle_breakpoint(line()); });
  add_button("open_bot", icons::folder(), {}, tr("Open a bot's script, to debug it"),
             [this] { parts_->debugging->choose_bot(); });
  bar->add_space();
  parts.revert = add_button("revert", icons::back(), tr("Revert"),
                            tr("Go back to this file as the rules at the cursor have it"),
                            [this] { parts_->files->revert(); });
  parts.apply = new QPushButton(tr("Apply"));
  parts.apply->setObjectName("apply");
  parts.apply->setProperty("role", "primary");
  connect(parts.apply, &QPushButton::clicked, parts.versions, &CodeVersions::apply);
  bar->add(parts.apply);
  return bar;
}

void CodePanel::bind_keys() {
  const auto bind = [this](QKeyCombination keys, const auto& run) {
    auto* shortcut = new QShortcut(keys, this);
    shortcut->setContext(Qt::WidgetWithChildrenShortcut);
    connect(shortcut, &QShortcut::activated, this, run);
  };
  for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_S}) {
    bind(Qt::CTRL | key, [this] { parts_->versions->apply(); });
  }
  bind(Qt::CTRL | Qt::Key_F, [this] { parts_->find->start(); });
  bind(Qt::Key_F9, [this] { parts_->debugging->toggle_breakpoint(line()); });
  bind(Qt::Key_F3, [this] { parts_->find->find(CodeEditor::Search::next); });
  bind(Qt::SHIFT | Qt::Key_F3, [this] { parts_->find->find(CodeEditor::Search::previous); });
}

void CodePanel::keyPressEvent(QKeyEvent* event) {
  // The editor keeps Tab for itself, so this is the way out of it.
  if (event->key() == Qt::Key_Escape) {
    parts_->file_chooser->setFocus();
  } else {
    event->ignore();
  }
}

void CodePanel::showEvent(QShowEvent* /*event*/) {
  parts_->files->catch_up();
}

void CodePanel::show_state() {
  FilePane& files = *parts_->files;
  const QString lock = write_lock(*cursor_);
  const FileBuffer* buffer = files.buffer_on_show();
  parts_->revert->setEnabled(buffer != nullptr && buffer->is_changed());
  parts_->apply->setEnabled(lock.isEmpty() && !files.buffers().changes().empty());
  parts_->apply->setToolTip(as_typed(
      lock.isEmpty() ? tr("Make a new version of the rules at the cursor (Ctrl+Return)") : lock));
  parts_->remark->say(files.remark());
}

void CodePanel::list_cards() {
  std::vector<Card>& cards = parts_->cards;
  cards = cursor_->frame()->game->cards;
  std::erase_if(cards, [](const Card& card) { return card.source.empty(); });
  parts_->card_chooser->clear();
  for (const Card& card : cards) {
    parts_->card_chooser->addItem(tr("%1 · %2").arg(to_qt(card.name), to_qt(kind_name(card.kind))));
  }
  parts_->card_chooser->setEnabled(!cards.empty());
}

void CodePanel::jump_to_card(int index) {
  const Card& card = parts_->cards.at(static_cast<std::size_t>(index));
  const SourceLine place = source_line_of(card);
  if (const FileBuffer* buffer = parts_->files->buffers().find(place.file)) {
    const bool is_as_loaded = buffer->text == buffer->in_rules;
    parts_->files->show_line(place.file,
                             is_as_loaded ? place.line : line_declaring(card, buffer->text));
  }
}

void CodePanel::add_card(CardKind kind) {
  if (!write_lock(*cursor_).isEmpty()) {
    return;
  }
  parts_->files->open_now(to_qt(cursor_->frame()->game->source.entry));
  CodeEditor& editor = parts_->files->editor();
  const CardTemplate card = card_template(editor.text(), kind);
  editor.insert(card.index, card.text, card.name);
  editor.setFocus();
  Q_EMIT cursor_->said(tr("Name the card, write it and apply. It is then in the stock."));
}

void CodePanel::come_forward(const QString& file) {
  // Of the windows of one match, only the one in use comes to the code.
  const QWidget* active = QApplication::activeWindow();
  if (active == nullptr || active == window() || active->findChild<CodePanel*>() == nullptr) {
    Q_EMIT cursor_->source_wanted(file, 0);
  }
}

QString CodePanel::file() const {
  return parts_->files->editor().file();
}

int CodePanel::line() const {
  return parts_->files->editor().line();
}

int CodePanel::error_line() const {
  return parts_->files->editor().marks().error_line();
}

int CodePanel::paused_line() const {
  return parts_->files->editor().marks().paused_line();
}

std::set<int> CodePanel::breakpoints() const {
  return parts_->files->editor().marks().breakpoints();
}

QString CodePanel::text() const {
  return parts_->files->editor().text();
}

void CodePanel::set_text(const QString& text) {
  parts_->files->catch_up();
  parts_->files->editor().replace_text(text);
}

void CodePanel::open_bot(const QString& path) {
  parts_->debugging->open_bot(path);
}

bool CodePanel::has_unapplied_text() const {
  return parts_->files->buffers().has_typing();
}

}  // namespace elsewhen::ide
