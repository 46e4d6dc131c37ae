#include "ide/timeline_panel.h"

#include <algorithm>
#include <array>

#include <QComboBox>
#include <QMenu>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "branch_relatives.h"
#include "caption.h"
#include "menu_button.h"

namespace elsewhen::ide {
namespace {

QIcon filter_icon(bool in_use) {
  const char* funnel = "M4 5H20L14 12.5V18L10 20V12.5Z";
  return in_use ? line_icon("", funnel) : line_icon(funnel);
}

}  // namespace

TimelinePanel::TimelinePanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent), cursor_(&cursor), view_(new TimelineView(cursor, this)) {
  setObjectName("timeline_panel");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(make_bar());
  column->addWidget(make_roots_bar());
  column->addWidget(view_, 1);
  setFocusProxy(view_);

  connect(&cursor, &Cursor::moment_changed, this, &TimelinePanel::follow_cursor);
  connect(&cursor.document(), &Document::history_changed, this, &TimelinePanel::list_roots);
  connect(&cursor.document(), &Document::notes_changed, this, &TimelinePanel::list_roots);
  list_roots();
}

QWidget* TimelinePanel::make_bar() {
  played_line_ = tool_button(icons::back(), tr("Played line"),
                             tr("Return to the line that was really played (M)"));
  played_line_->setObjectName("played_line");
  connect(played_line_, &QToolButton::clicked, this,
          [this] { cursor_->go(on_played_line(cursor_->document(), cursor_->moment())); });

  auto* bookmarks = new MenuButton("bookmarks", icons::bookmark(), {}, tr("Bookmarks"));
  connect(bookmarks->list(), &QMenu::aboutToShow, this,
          [this, bookmarks] { list_bookmarks(*bookmarks->list()); });

  auto* bar = new Bar;
  bar->add(played_line_);
  bar->add_space();
  bar->add(bookmarks);
  bar->add(make_filter());
  return bar;
}

QToolButton* TimelinePanel::make_filter() {
  auto* filter = new MenuButton("timeline_filter", filter_icon(false), {},
                                tr("Choose which branches are shown"));
  QMenu* menu = filter->list();
  const auto origins = std::to_array<std::pair<MadeBy, QString>>({
      {MadeBy::play, tr("Made by play")},
      {MadeBy::edit, tr("Made by an edit")},
      {MadeBy::import, tr("Imported")},
      {MadeBy::replay, tr("Made by a replay")},
      {MadeBy::review, tr("Made by a review")},
  });
  QList<QAction*> items;
  for (const auto& origin : origins) {
    QAction* item = menu->addAction(origin.second);
    item->setObjectName("show_" + to_qt(made_by_name(origin.first)));
    item->setCheckable(true);
    item->setChecked(true);
    connect(item, &QAction::toggled, this,
            [this, made_by = origin.first](bool shown) { view_->show_made_by(made_by, shown); });
    items.append(item);
  }
  connect(menu, &QMenu::triggered, this, [filter, items] {
    filter->setIcon(filter_icon(!std::ranges::all_of(items, &QAction::isChecked)));
  });

  menu->addSeparator();
  QAction* hidden = menu->addAction(tr("Hidden branches"));
  hidden->setObjectName("show_hidden");
  hidden->setCheckable(true);
  connect(hidden, &QAction::toggled, view_, &TimelineView::show_hidden);
  connect(menu, &QMenu::aboutToShow, this, [this, hidden] {
    const auto count = std::ranges::count_if(cursor_->document().branches(),
                                             [](const Branch& each) { return each.label.hidden; });
    hidden->setText(tr("Hidden branches (%1)").arg(count));
  });
  return filter;
}

QWidget* TimelinePanel::make_roots_bar() {
  roots_ = new QComboBox;
  roots_->setObjectName("roots");
  roots_->setAccessibleName(tr("Games in this file"));
  roots_->setToolTip(roots_->accessibleName());
  roots_->setProperty("keeps_keys", true);
  roots_->setFocusPolicy(Qt::TabFocus);
  roots_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  roots_->setMinimumContentsLength(4);
  previous_root_ = tool_button(icons::previous(), {}, tr("The previous game"));
  previous_root_->setObjectName("previous_root");
  next_root_ = tool_button(icons::next(), {}, tr("The next game"));
  next_root_->setObjectName("next_root");
  connect(roots_, &QComboBox::activated, this, &TimelinePanel::go_to_root);
  connect(previous_root_, &QToolButton::clicked, this,
          [this] { go_to_root(roots_->currentIndex() - 1); });
  connect(next_root_, &QToolButton::clicked, this,
          [this] { go_to_root(roots_->currentIndex() + 1); });

  auto* bar = new Bar;
  bar->add(roots_, 1);
  bar->add(previous_root_);
  bar->add(next_root_);
  roots_bar_ = bar;
  return bar;
}

void TimelinePanel::list_bookmarks(QMenu& menu) {
  const Document& document = cursor_->document();
  menu.clear();
  for (const Branch& branch : document.branches()) {
    for (const Note& note : document.notes_on(branch.id)) {
      if (note.kind != note_kinds::bookmark) {
        continue;
      }
      const QString where = cursor_->name(note.moment);
      const QString name =
          fontMetrics().elidedText(to_qt(note.text).simplified(), Qt::ElideRight, 320);
      const QString text = name.isEmpty() || name == where ? where : name + '\t' + where;
      menu.addAction(without_mnemonics(text), this, [this, at = note.moment] { cursor_->go(at); });
    }
  }
  if (menu.isEmpty()) {
    menu.addAction(tr("No bookmarks yet: Ctrl+B marks this moment"))->setEnabled(false);
  }
}

void TimelinePanel::list_roots() {
  const Document& document = cursor_->document();
  int index = 0;
  for (const Branch& branch : document.branches()) {
    if (branch.fork) {
      continue;
    }
    const QString title = QString("%1. ").arg(index + 1) + title_of(document, branch.id);
    if (index == roots_->count()) {
      roots_->addItem(title, qlonglong{branch.id.number});
    } else if (roots_->itemText(index) != title) {
      roots_->setItemText(index, title);
    }
    ++index;
  }
  roots_bar_->setVisible(index > 1);
  follow_cursor();
}

void TimelinePanel::go_to_root(int index) {
  if (index >= 0 && index < roots_->count()) {
    const BranchId root(roots_->itemData(index).toLongLong());
    cursor_->go(cursor_->document().end_of_turn(root, Turn(0)));
  }
}

void TimelinePanel::follow_cursor() {
  const BranchId root = root_of(cursor_->document(), cursor_->moment().branch);
  played_line_->setEnabled(root != cursor_->moment().branch);
  roots_->setCurrentIndex(roots_->findData(qlonglong{root.number}));
  previous_root_->setEnabled(roots_->currentIndex() > 0);
  next_root_->setEnabled(roots_->currentIndex() + 1 < roots_->count());
}

}  // namespace elsewhen::ide
