#include "layout_commands.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>

#include "workspace/workspace.h"

namespace elsewhen::ide {

void add_layout_commands(Workspace& workspace, QMenu& menu, QToolBar& bar) {
  auto* layouts = new QActionGroup(&bar);
  const auto add = [&](Arrangement arrangement, const QString& name, const QString& tip,
                       Qt::Key key) {
    QAction* action = layouts->addAction(QObject::tr("%1 layout").arg(name));
    action->setIconText(name);
    action->setToolTip(tip);
    action->setShortcut(Qt::CTRL | Qt::SHIFT | key);
    action->setCheckable(true);
    const auto mark = [&workspace, action, arrangement] {
      action->setChecked(workspace.arrangement() == arrangement);
    };
    QObject::connect(action, &QAction::triggered, &workspace,
                     [&workspace, arrangement] { workspace.arrange(arrangement); });
    QObject::connect(&workspace, &Workspace::arranged, action, mark);
    mark();
    menu.addAction(action);
    bar.addAction(action);
  };
  add(Arrangement::review, QObject::tr("Review"), QObject::tr("The layout for players"), Qt::Key_R);
  add(Arrangement::design, QObject::tr("Design"), QObject::tr("The layout with everything"),
      Qt::Key_D);
}

}  // namespace elsewhen::ide
