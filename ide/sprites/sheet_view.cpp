#include "sheet_view.h"

#include <algorithm>

#include <QKeyEvent>
#include <QPainter>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

/// The usual ground for what is transparent, in greys against which black and white both show.
QBrush chequers(bool dark) {
  QPixmap tile(16, 16);
  tile.fill(dark ? QColor(0x4A505C) : QColor(0xE9EBEF));
  QPainter painter(&tile);
  for (const int corner : {0, 8}) {
    painter.fillRect(corner, corner, 8, 8, dark ? QColor(0x565D6A) : QColor(0xD9DCE3));
  }
  painter.end();
  return tile;
}

}  // namespace

SheetView::SheetView(SpriteDraft& draft, QWidget* parent) : QWidget(parent), draft_(&draft) {
  setMinimumSize(220, 160);
  setFocusPolicy(Qt::StrongFocus);
  setProperty("keeps_keys", true);
  setAccessibleName(tr("The layer's picture. On a sheet, the arrow keys pick a cell."));
}

void SheetView::show_picture(const std::string& picture) {
  if (picture != picture_ || size_.isEmpty()) {
    picture_ = picture;
    size_ = draft_->size_of(picture);
  }
  update();
}

void SheetView::show_cut(const std::optional<SheetGrid>& grid, const QRect& crop) {
  grid_ = grid;
  crop_ = crop;
  setCursor(grid ? Qt::PointingHandCursor : Qt::ArrowCursor);
  update();
}

double SheetView::scale() const {
  constexpr double border = 24;
  return std::min((width() - border) / size_.width(), (height() - border) / size_.height());
}

QRectF SheetView::on_screen(const QRect& part) const {
  const QPointF corner(qRound((width() - size_.width() * scale()) / 2),
                       qRound((height() - size_.height() * scale()) / 2));
  return {corner + QPointF(part.topLeft()) * scale(), QSizeF(part.size()) * scale()};
}

void SheetView::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = theme_of(palette());
  QPainter painter(this);
  painter.fillRect(rect(), theme.panel);
  if (picture_.empty()) {
    paint_hint(painter, rect(), palette(), tr("No layers yet"),
               tr("Drop images or sprite sheets here, or press + to add some."));
    return;
  }
  if (size_.isEmpty()) {
    paint_hint(painter, rect(), palette(), tr("%1 is missing or broken").arg(to_qt(picture_)),
               tr("Remove this layer, and add another image."));
    return;
  }
  const QRectF whole = on_screen({QPoint(), size_});
  painter.fillRect(whole, chequers(theme.dark));
  const QPixmap picture = draft_->draw({{picture_}}, (whole.size() * devicePixelRatio()).toSize());
  painter.drawPixmap(whole, picture, picture.rect());
  if (grid_) {
    paint_grid(painter, *grid_);
    const QRectF chosen = on_screen(crop_);
    painter.setPen(QPen(theme.panel, 5, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(chosen);
    painter.setPen(
        QPen(theme.accent, hasFocus() ? 4 : 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(chosen);
  }
}

void SheetView::paint_grid(QPainter& painter, const SheetGrid& grid) const {
  constexpr double finest = 5;
  if (std::min(grid.cell.width(), grid.cell.height()) * scale() < finest) {
    return;
  }
  const QSize count = grid.count_on(size_);
  painter.setPen(theme_of(palette()).muted);
  for (int row = 0; row < count.height(); ++row) {
    for (int column = 0; column < count.width(); ++column) {
      painter.drawRect(on_screen(grid.rect_of({column, row}) & QRect(QPoint(), size_)));
    }
  }
}

void SheetView::pick_at(const SheetGrid& grid, QPoint point) {
  Q_EMIT picked(grid.rect_of(grid.cell_at(point, size_)));
}

void SheetView::mousePressEvent(QMouseEvent* event) {
  if (grid_ && event->button() == Qt::LeftButton) {
    const QPointF point = (event->position() - on_screen({}).topLeft()) / scale();
    pick_at(*grid_, {static_cast<int>(point.x()), static_cast<int>(point.y())});
  }
}

void SheetView::keyPressEvent(QKeyEvent* event) {
  const auto pressed = [event](Qt::Key key) { return event->key() == key ? 1 : 0; };
  const QPoint step(pressed(Qt::Key_Right) - pressed(Qt::Key_Left),
                    pressed(Qt::Key_Down) - pressed(Qt::Key_Up));
  if (grid_ && !step.isNull()) {
    pick_at(*grid_, grid_->rect_of(grid_->cell_at(crop_.topLeft(), size_) + step).topLeft());
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace elsewhen::ide
