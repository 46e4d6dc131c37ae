#include "view_banner.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"
#include "ide/viewing.h"

#include "strip.h"

namespace elsewhen::ide {

ViewBanner::ViewBanner(Cursor& cursor)
    : cursor_(&cursor), heading_(plain_label({}, "heading")), remark_(plain_label()) {
  setObjectName("view_banner");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  heading_->setObjectName("viewer");
  QToolButton* leave = tool_button({}, tr("View everything"), tr("Leave this view (Ctrl+Shift+E)"));
  leave->setObjectName("leave_view");
  connect(leave, &QToolButton::clicked, this, [this] { cursor_->view_as(std::nullopt); });
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(16, 0, 2, 0);
  row->setSpacing(10);
  row->addWidget(heading_);
  row->addWidget(remark_, 1);
  row->addWidget(leave);
  connect(&cursor, &Cursor::viewer_changed, this, &ViewBanner::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &ViewBanner::refresh);
  hide();
}

void ViewBanner::refresh() {
  const std::optional<EntityId>& viewer = cursor_->viewer();
  setVisible(viewer.has_value());
  if (!viewer) {
    return;
  }
  const QString title = viewer_title(*cursor_, *viewer);
  const FramePointer& frame = cursor_->frame();
  heading_->setText(tr("Viewing as %1").arg(title));
  if (!frame || frame->viewer != viewer) {
    remark_->setText(tr("One moment…"));
  } else if (frame->world->exists(world_entity)) {
    remark_->setText(tr("Every panel shows only what %1 could see at that moment.").arg(title));
  } else {
    remark_->setText(tr("There is nothing that %1 can see at this moment.").arg(title));
  }
  update();
}

void ViewBanner::paintEvent(QPaintEvent* /*event*/) {
  const FramePointer& frame = cursor_->frame();
  const std::optional<EntityId>& viewer = cursor_->viewer();
  QColor colour;
  if (frame && viewer) {
    colour = QColor(to_qt(frame->game->look.player_colour(*frame->world, *viewer)));
  }
  paint_strip(*this, colour.isValid() ? colour : theme_of(palette()).highlight);
}

}  // namespace elsewhen::ide
