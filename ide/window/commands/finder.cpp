#include "finder.h"

#include <algorithm>

#include <QAbstractButton>
#include <QAction>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPointer>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

#include "ide/reviews.h"
#include "ide/text.h"
#include "ide/theme.h"
#include "ide/viewing.h"

#include "workspace/workspace.h"

namespace elsewhen::ide {
namespace {

constexpr int index_role = Qt::UserRole;
constexpr int kind_role = Qt::UserRole + 1;

/// A name, with what it is at the right.
class RowDelegate : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {0, option.fontMetrics.height() + 12};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Theme& theme = theme_of(option.palette);
    if (option.state.testFlag(QStyle::State_Selected)) {
      painter->fillRect(option.rect, theme.selected);
    }
    const QRect row = option.rect.adjusted(8, 0, -8, 0);
    const QString kind = index.data(kind_role).toString();
    painter->setPen(theme.muted);
    painter->drawText(row, Qt::AlignVCenter | Qt::AlignRight, kind);
    painter->setPen(theme.text);
    const int room = row.width() - option.fontMetrics.horizontalAdvance(kind) - 16;
    painter->drawText(row, Qt::AlignVCenter,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, room));
  }
};

/// Lower is better: the name itself, its start, or anywhere in it. None if a word is missing.
std::optional<int> fit(const QString& name, const QString& query, const QStringList& words) {
  if (!std::ranges::all_of(
          words, [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); })) {
    return std::nullopt;
  }
  if (name.startsWith(query, Qt::CaseInsensitive)) {
    return name.size() == query.size() ? 0 : 1;
  }
  return 2;
}

}  // namespace

Finder::Finder(const QList<QMenu*>& menus, Workspace* workspace, QWidget* parent)
    : QDialog(parent, Qt::Popup), query_(new QLineEdit), found_(new QListWidget) {
  setObjectName("finder");
  setAttribute(Qt::WA_DeleteOnClose);
  setStyleSheet("#finder { border: 1px solid palette(link); background: palette(base); }");
  for (const QMenu* menu : menus) {
    add_commands(*menu);
  }
  if (workspace != nullptr) {
    add_buttons(*workspace);
    add_from(workspace->match_cursor());
  }

  query_->setPlaceholderText(tr("Find a command, branch, bookmark, card, rule or entity"));
  found_->setItemDelegate(new RowDelegate(found_));
  found_->setFocusPolicy(Qt::NoFocus);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(8, 8, 8, 8);
  column->addWidget(query_);
  column->addWidget(found_);
  connect(query_, &QLineEdit::textChanged, this, &Finder::narrow);
  connect(query_, &QLineEdit::returnPressed, this, &Finder::choose);
  connect(found_, &QListWidget::itemClicked, this, &Finder::choose);
  narrow();

  resize(540, 380);
  move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 70)));
  query_->setFocus();
}

void Finder::add_commands(const QMenu& menu) {
  if (!menu.menuAction()->isEnabled()) {
    return;
  }
  for (QAction* command : menu.actions()) {
    if (command->isEnabled() && !command->isSeparator() && command->objectName() != "find") {
      const QString keys = command->shortcut().toString(QKeySequence::NativeText);
      entries_.push_back({command->text().remove('&'), keys.isEmpty() ? tr("command") : keys,
                          [command] { command->trigger(); }});
    }
  }
}

/// Those that each panel offers now, as commands such as "Board: Edit map".
void Finder::add_buttons(Workspace& workspace) {
  for (const Workspace::Panel& panel : workspace.panels()) {
    for (QAbstractButton* button : panel.widget->findChildren<QAbstractButton*>()) {
      const QString name = button->text().isEmpty() ? button->accessibleName() : button->text();
      if (name.isEmpty() || !button->isEnabled() || !button->isVisibleTo(panel.widget) ||
          button->objectName() == "lift_screen") {
        continue;
      }
      // A panel may replace its buttons while the finder is open.
      const auto press = [&workspace, widget = panel.widget, alive = QPointer(button)] {
        if (alive) {
          workspace.bring_forward(widget);
          alive->click();
        }
      };
      entries_.push_back({QString(panel.title + ": " + name).remove('&'), tr("command"), press});
    }
  }
}

void Finder::add_from(Cursor& cursor) {
  const Document& document = cursor.document();
  const auto going_to = [&cursor](const Moment& moment) {
    return [&cursor, moment] { cursor.go(moment); };
  };
  for (const Branch& branch : document.branches()) {
    if (cursor.reviews().conceals(branch.id)) {
      continue;
    }
    entries_.push_back({to_qt(branch.label.name), tr("branch"), going_to(branch.tip_moment())});
    for (const Note& note : document.notes_on(branch.id)) {
      if (note.kind == note_kinds::bookmark) {
        entries_.push_back({to_qt(note.text), tr("bookmark"), going_to(note.moment)});
      }
    }
  }
  const FramePointer& frame = cursor.frame();
  if (!frame) {
    return;
  }
  for (const EntityId& viewer : possible_viewers(*frame->world)) {
    entries_.push_back({tr("View as %1").arg(viewer_title(cursor, viewer)), tr("view"),
                        [&cursor, viewer] { cursor.view_as(viewer); }});
  }
  for (const Card& card : frame->game->cards) {
    entries_.push_back({to_qt(card.name), tr("%1 card").arg(to_qt(kind_name(card.kind))),
                        [&cursor, name = card.name] {
                          cursor.select({.entity = cursor.selection().entity, .card = name});
                          Q_EMIT cursor.card_wanted(name);
                        }});
  }
  for (const Text* kind : {&kinds::rule, &kinds::world, &kinds::character, &kinds::thing,
                           &kinds::place, &kinds::portal}) {
    const QString label = to_qt(*kind);
    for (const EntityId& entity : frame->world->all(*kind)) {
      entries_.push_back(
          {to_qt(entity), label, [&cursor, entity] { cursor.select_entity(entity); }});
    }
  }
}

void Finder::narrow() {
  constexpr std::size_t most = 100;
  const QString query = query_->text().simplified();
  const QStringList words = query.split(' ', Qt::SkipEmptyParts);
  std::vector<std::pair<int, std::size_t>> fitting;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (const std::optional<int> rank = fit(entries_[index].name, query, words)) {
      fitting.emplace_back(*rank, index);
    }
  }
  std::ranges::sort(fitting);
  fitting.resize(std::min(fitting.size(), most));

  found_->clear();
  for (const auto& [rank, index] : fitting) {
    auto* item = new QListWidgetItem(entries_[index].name, found_);
    item->setData(index_role, QVariant::fromValue(index));
    item->setData(kind_role, entries_[index].kind);
  }
  if (fitting.empty()) {
    (new QListWidgetItem(tr("Nothing has that in its name."), found_))->setFlags(Qt::NoItemFlags);
  } else {
    found_->setCurrentRow(0);
  }
}

void Finder::choose() {
  if (const QListWidgetItem* item = found_->currentItem(); item != nullptr && isVisible()) {
    const auto chosen = entries_.at(item->data(index_role).value<std::size_t>()).choose;
    close();
    chosen();
  }
}

void Finder::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
    const int row = found_->currentRow() + (event->key() == Qt::Key_Down ? 1 : -1);
    found_->setCurrentRow(std::clamp(row, 0, found_->count() - 1));
  } else {
    QDialog::keyPressEvent(event);
  }
}

}  // namespace elsewhen::ide
