#include "panel_screen.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/visit.h"

namespace elsewhen::ide {

PanelScreen::PanelScreen(Cursor& cursor, QWidget* panel, const QString& reason) {
  QLabel* words = plain_label(reason, "muted");
  words->setWordWrap(true);
  words->setAlignment(Qt::AlignCenter);
  auto* leave = new QPushButton(tr("View everything"));
  leave->setObjectName("lift_screen");
  connect(leave, &QPushButton::clicked, &cursor, [&cursor] { cursor.view_as(std::nullopt); });
  auto* notice = new QWidget;
  auto* column = new QVBoxLayout(notice);
  column->addStretch();
  column->addWidget(words);
  column->addWidget(leave, 0, Qt::AlignHCenter);
  column->addStretch();
  addWidget(panel);
  addWidget(notice);

  const auto follow = [this, &cursor, panel, notice] {
    // A guest's copy holds no secret.
    const bool covers = cursor.viewer() && Visit::of(cursor.document()) == nullptr;
    setCurrentWidget(covers ? notice : panel);
    setFocusProxy(covers ? nullptr : panel->focusProxy());
  };
  connect(&cursor, &Cursor::viewer_changed, this, follow);
  follow();
}

}  // namespace elsewhen::ide
