#include "sprite_preview.h"

#include <algorithm>

#include <QPainter>

namespace elsewhen::ide {

SpritePreview::SpritePreview(SpriteDraft& draft, QWidget* parent)
    : QWidget(parent), draft_(&draft) {
  setMinimumSize(150, 160);
  setAccessibleName(tr("Preview"));
  setToolTip(tr("The sprite on light and on dark, large and small"));
}

void SpritePreview::paintEvent(QPaintEvent* /*event*/) {
  constexpr int small = 28;
  constexpr int gap = 10;
  QPainter painter(this);
  const auto draw = [&](const QRect& area) {
    painter.drawPixmap(area, draft_->draw(draft_->layers, area.size() * devicePixelRatio()));
  };
  QRect ground(0, 0, width(), (height() + 1) / 2);
  for (const QColor& colour : {QColor(0xF4F1EA), QColor(0x23272F)}) {
    painter.fillRect(ground, colour);
    const int side = std::min(ground.width() - small - 3 * gap, ground.height() - 2 * gap);
    const QRect large((ground.width() - side - small - gap) / 2, ground.center().y() - side / 2,
                      side, side);
    draw(large);
    draw({large.right() + gap, large.bottom() + 1 - small, small, small});
    ground.translate(0, ground.height());
  }
}

}  // namespace elsewhen::ide
