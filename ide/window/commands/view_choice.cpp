#include "view_choice.h"

#include <algorithm>

#include <QMenu>

#include "elsewhen/standings.h"

#include "ide/controls.h"
#include "ide/viewing.h"
#include "ide/visit.h"

namespace elsewhen::ide {

ViewChoice::ViewChoice(Cursor& cursor, QMenu& view_menu)
    : cursor_(&cursor), everything_(new QAction(tr("View everything"), this)) {
  setObjectName("view_as");
  setAccessibleName(tr("View as"));
  setToolTip(tr("Show only what one player or character can see"));
  setEnabled(Visit::of(cursor.document()) == nullptr);
  setAutoRaise(true);
  setFocusPolicy(Qt::TabFocus);
  setPopupMode(InstantPopup);
  setStyleSheet("#view_as::menu-indicator { image: none; }");
  setMenu(new QMenu(this));
  menu()->setObjectName("viewers");
  connect(menu(), &QMenu::aboutToShow, this, &ViewChoice::list_viewers);

  auto* next = new QAction(tr("View as the next player"), this);
  next->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
  connect(next, &QAction::triggered, this, &ViewChoice::view_as_next_player);
  everything_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
  connect(everything_, &QAction::triggered, this, [this] { cursor_->view_as(std::nullopt); });
  view_menu.addActions({next, everything_});

  connect(&cursor, &Cursor::viewer_changed, this, &ViewChoice::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &ViewChoice::refresh);
  refresh();
}

void ViewChoice::list_viewers() {
  menu()->clear();
  const auto add = [this](const QString& title, const std::optional<EntityId>& viewer) {
    QAction* item = menu()->addAction(without_mnemonics(title), this,
                                      [this, viewer] { cursor_->view_as(viewer); });
    item->setCheckable(true);
    item->setChecked(cursor_->viewer() == viewer);
  };
  add(tr("Everything"), std::nullopt);
  if (!cursor_->frame()) {
    return;
  }
  const World& world = *cursor_->frame()->world;
  const std::size_t players = players_of(world).size();
  std::size_t listed = 0;
  for (const EntityId& viewer : possible_viewers(world)) {
    if (listed == 0 || listed == players) {
      menu()->addSeparator();
    }
    add(viewer_title(*cursor_, viewer), viewer);
    ++listed;
  }
}

void ViewChoice::view_as_next_player() {
  const std::vector<EntityId> players =
      cursor_->frame() ? players_of(*cursor_->frame()->world) : std::vector<EntityId>();
  if (players.empty()) {
    Q_EMIT cursor_->said(tr("This game has no players."));
    return;
  }
  const auto now = std::ranges::find(players, cursor_->viewer().value_or(EntityId()));
  cursor_->view_as(players.end() - now > 1 ? *(now + 1) : players.front());
}

void ViewChoice::refresh() {
  constexpr int widest = 110;
  const std::optional<EntityId>& viewer = cursor_->viewer();
  const QString title = viewer ? viewer_title(*cursor_, *viewer) : QString();
  setText(viewer
              ? tr("View as %1 ▾")
                    .arg(without_mnemonics(fontMetrics().elidedText(title, Qt::ElideRight, widest)))
              : tr("View as… ▾"));
  everything_->setEnabled(viewer.has_value());
}

}  // namespace elsewhen::ide
