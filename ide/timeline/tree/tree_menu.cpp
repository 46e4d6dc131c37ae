#include "tree_menu.h"

#include <array>

#include <QColorDialog>
#include <QInputDialog>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "outline.h"
#include "swatch.h"

namespace elsewhen::ide {
namespace {

struct TextQuestion {
  QString title;
  QString label;
  QString answer;
  bool has_lines = false;
};

void ask(QWidget* parent, const TextQuestion& question,
         const std::function<void(const QString&)>& answered) {
  auto* dialog = new QInputDialog(parent);
  dialog->setObjectName("timeline_question");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setOption(QInputDialog::UsePlainTextEditForTextInput, question.has_lines);
  dialog->setWindowTitle(question.title);
  dialog->setLabelText(question.label);
  dialog->setTextValue(question.answer);
  dialog->resize(400, dialog->sizeHint().height());
  QObject::connect(dialog, &QInputDialog::textValueSelected, parent, answered);
  dialog->open();
}

std::optional<Note> last_of_kind(std::span<const Note> notes, std::string_view kind) {
  std::optional<Note> last;
  for (const Note& note : notes) {
    if (note.kind == kind) {
      last = note;
    }
  }
  return last;
}

void set_comment(Document& document, const Moment& moment, const std::optional<Note>& old,
                 const QString& text) {
  const bool is_blank = text.trimmed().isEmpty();
  if (old && is_blank) {
    document.remove_note(old->id);
  } else if (old) {
    document.rewrite_note(old->id, text);
  } else if (!is_blank) {
    document.add_note(
        {.moment = moment, .kind = std::string(note_kinds::comment), .text = text.toStdString()});
  }
}

/// Changes one part of a label as it is by then, since a dialog may have been open for long.
template <typename Part>
void relabel(Document& document, BranchId branch, Part BranchLabel::*part, const Part& value) {
  BranchLabel label = document.branch(branch).label;
  if (label.*part != value) {
    label.*part = value;
    document.relabel(branch, label);
  }
}

void hide_branch(Cursor& cursor, BranchId branch) {
  Document& document = cursor.document();
  relabel(document, branch, &BranchLabel::hidden, true);
  // The cursor's own line is always drawn, so the cursor steps off it.
  for (const Branch* line = &document.branch(cursor.moment().branch); line->fork;
       line = &document.branch(line->fork->parent)) {
    if (line->id == branch) {
      cursor.go(
          moment_on(line->fork->parent, std::min(line->fork->time(), cursor.moment().time())));
      break;
    }
  }
  Q_EMIT cursor.said(QObject::tr("%1 is hidden. The timeline's filter can show it again.")
                         .arg(to_qt(document.branch(branch).label.name)));
}

}  // namespace

TreeMenu::TreeMenu(Cursor& cursor, QWidget* parent) : QMenu(parent), cursor_(&cursor) {
  setObjectName("timeline_menu");
  setAttribute(Qt::WA_DeleteOnClose);
  setToolTipsVisible(true);
}

QAction* TreeMenu::add(const char* name, const QString& text, const QKeySequence& key,
                       const std::function<void()>& act) {
  QAction* action = addAction(without_mnemonics(text));
  action->setObjectName(name);
  action->setShortcut(key);
  action->setShortcutContext(Qt::WidgetShortcut);
  action->setShortcutVisibleInContextMenu(true);
  connect(action, &QAction::triggered, this, act);
  return action;
}

QAction* TreeMenu::add_write(const char* name, const QString& text, const QKeySequence& key,
                             const std::function<void()>& act) {
  QAction* action = add(name, text, key, act);
  if (const Document& document = cursor_->document(); document.is_read_only()) {
    action->setEnabled(false);
    action->setToolTip(as_typed(document.read_only_reason()));
  }
  return action;
}

void TreeMenu::add_note_items(const Moment& moment, std::span<const Note> notes) {
  Document* document = &cursor_->document();
  QWidget* owner = parentWidget();
  const QString name = cursor_->name(moment);
  if (const std::optional<Note> bookmark = last_of_kind(notes, note_kinds::bookmark)) {
    add_write("rename_bookmark", tr("Rename the bookmark…"), Qt::Key_K, [=] {
      ask(owner, {tr("Bookmark at %1").arg(name), tr("Name:"), to_qt(bookmark->text)},
          [=](const QString& text) { document->rewrite_note(bookmark->id, text); });
    });
    add_write("remove_bookmark", tr("Remove the bookmark"), {},
              [=] { document->remove_note(bookmark->id); });
  } else {
    add_write("add_bookmark", tr("Bookmark…"), Qt::Key_K, [=] {
      ask(owner, {tr("Bookmark at %1").arg(name), tr("Name:"), name}, [=](const QString& text) {
        document->add_note({.moment = moment,
                            .kind = std::string(note_kinds::bookmark),
                            .text = text.toStdString()});
      });
    });
  }
  const std::optional<Note> comment = last_of_kind(notes, note_kinds::comment);
  add_write("comment", comment ? tr("Edit the comment…") : tr("Comment…"), Qt::Key_C, [=] {
    ask(owner,
        {tr("Comment on %1").arg(name), tr("Comment (an empty one is removed):"),
         comment ? to_qt(comment->text) : QString(), true},
        [=](const QString& text) { set_comment(*document, moment, comment, text); });
  });
}

void TreeMenu::add_comparison_items(const Moment& moment, const std::optional<Moment>& meeting) {
  const Document& document = cursor_->document();
  const Moment here = cursor_->moment();
  const Moment played = on_played_line(document, moment);
  if (document.as_recorded(moment) != document.as_recorded(here)) {
    add("compare", tr("Compare with here (%1)").arg(cursor_->name(here)), Qt::Key_D,
        [this, here, moment] { Q_EMIT cursor_->comparison_wanted(here, moment); });
  } else if (played != document.as_recorded(moment)) {
    add("compare", tr("Compare with the played line"), Qt::Key_D,
        [this, played, moment] { Q_EMIT cursor_->comparison_wanted(played, moment); });
  }
  if (meeting) {
    add("go_to_meeting", tr("Go to the same position at %1").arg(document.name(*meeting)),
        Qt::Key_Equal, [this, other = *meeting] { cursor_->go(other); });
  }
}

void TreeMenu::add_branch_items(BranchId branch) {
  Document* document = &cursor_->document();
  const BranchLabel& label = document->branch(branch).label;
  add_write("rename", tr("Rename the branch…"), Qt::Key_F2,
            [owner = parentWidget(), document, branch, name = to_qt(label.name)] {
              ask(owner, {tr("Rename %1").arg(name), tr("Name:"), name}, [=](const QString& text) {
                relabel(*document, branch, &BranchLabel::name, text.trimmed().toStdString());
              });
            });
  add_colours(branch);
  if (label.hidden) {
    add_write("unhide", tr("Unhide the branch"), Qt::Key_H,
              [=] { relabel(*document, branch, &BranchLabel::hidden, false); });
  } else {
    add_write("hide", tr("Hide the branch"), Qt::Key_H,
              [this, branch] { hide_branch(*cursor_, branch); });
  }
}

void TreeMenu::add_colours(BranchId branch) {
  Document* document = &cursor_->document();
  QMenu* colours = addMenu(tr("Colour"));
  colours->setObjectName("colours");
  colours->menuAction()->setEnabled(!document->is_read_only());
  colours->menuAction()->setToolTip(as_typed(document->read_only_reason()));
  const auto paint = [document, branch](const QColor& colour) {
    relabel(*document, branch, &BranchLabel::colour,
            colour.isValid() ? colour.name().toStdString() : std::string());
  };
  colours->addAction(tr("Automatic"), this, [paint] { paint({}); });
  // Each has to show on both the light and the dark ground.
  const auto choices = std::to_array<std::pair<QString, QColor>>({{tr("Blue"), 0x2F8AD0},
                                                                  {tr("Orange"), 0xE06C10},
                                                                  {tr("Green"), 0x10A57C},
                                                                  {tr("Pink"), 0xCC6FA7},
                                                                  {tr("Gold"), 0xC29410},
                                                                  {tr("Violet"), 0x8B72E0},
                                                                  {tr("Grey"), 0x858B95}});
  for (const auto& choice : choices) {
    colours->addAction(swatch(choice.second), choice.first, this,
                       [paint, colour = choice.second] { paint(colour); });
  }
  colours->addAction(tr("Other…"), this, [this, paint, document, branch] {
    auto* dialog =
        new QColorDialog(theme_of(palette()).of_branch(document->branch(branch)), parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, dialog, paint);
    dialog->open();
  });
}

}  // namespace elsewhen::ide
