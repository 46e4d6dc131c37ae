#include <span>

#include <QPainter>

#include "ide/controls.h"

#include "ground/ground_painter.h"
#include "overlay.h"
#include "scene/board_scene.h"
#include "signs.h"
#include "stage.h"

namespace elsewhen::ide {

QPixmap Stage::picture_of(const Token& token, const QPalette& palette, double size,
                          double pixel_ratio) {
  pictures_.use(game_, theme_of(palette), pixel_ratio);
  return pictures_.picture(token, memory_->types, size);
}

void Stage::paint_backdrop(QPainter& painter, const Theme& theme) {
  const double ratio = painter.device()->devicePixelRatioF();
  const std::size_t signature =
      qHashMulti(scene().tiles_signature, theme.dark, ratio, tiled_ ? tiled_->signature() : 0);
  if (ground_signature_ != signature) {
    ground_signature_ = signature;
    if (const QSize size = (camera_.screen * ratio).toSize(); ground_.size() != size) {
      ground_ = QPixmap(size);
    }
    ground_.setDevicePixelRatio(ratio);
    ground_.fill(theme.panel);
    QPainter on_ground(&ground_);
    on_ground.setFont(painter.font());
    paint_ground(on_ground, {&map_, &game_->look.board(), &scene(), &camera_, &theme, tiled_.get()},
                 pictures_);
  }
  painter.drawPixmap(0, 0, ground_);
}

void Stage::paint_tokens(QPainter& painter, std::span<const Token> tokens, double glide) {
  for (const Token& token : tokens) {
    QPointF corner = token.area.topLeft();
    double opacity = token.id == pointer.thing ? 0.3 : 1;
    if (glide < 1 && !glide_from_.empty()) {
      const auto from = glide_from_.find(token.id);
      if (from == glide_from_.end()) {
        opacity = glide;
      } else {
        corner += (from->second.center() - token.area.center()) * (1 - glide);
      }
    }
    painter.setOpacity(opacity);
    painter.drawPixmap(corner.toPoint(),
                       pictures_.picture(token, memory_->types, token.area.width()));
  }
  painter.setOpacity(1);
}

void Stage::paint_carried(QPainter& painter) {
  const Token* carried = pointer.thing ? token_of(*pointer.thing) : nullptr;
  const QPixmap held =
      carried != nullptr ? pictures_.picture(*carried, memory_->types, carried->area.width() * 1.1)
                         : pointer.picture;
  const QSizeF half = held.deviceIndependentSize() / 2;
  painter.drawPixmap(pointer.at - QPointF(half.width(), half.height()), held);
}

void Stage::paint(QPainter& painter, const QPalette& palette, double glide) {
  const Theme& theme = theme_of(palette);
  if (!frame_) {
    painter.fillRect(QRectF(QPointF(), camera_.screen), theme.panel);
    return;
  }
  pictures_.use(game_, theme, painter.device()->devicePixelRatioF());
  paint_backdrop(painter, theme);
  if (map_.places.empty()) {
    paint_hint(painter, QRect(QPoint(), camera_.screen.toSize()), palette,
               editing_ ? QObject::tr("Draw a map") : QObject::tr("There is no map here"),
               editing_ ? QObject::tr("Drag a place here from the left, or make a grid.")
                        : QObject::tr("Places and things show here once the world has some."));
  }

  Overlay overlay(painter, *this, theme);
  overlay.paint_below_things();
  const std::span<const Token> on_board = std::span(scene().tokens).first(scene().first_in_tray);
  const std::span<const Token> in_tray = std::span(scene().tokens).subspan(on_board.size());
  paint_tokens(painter, on_board, glide);
  overlay.paint_counts(on_board);
  paint_signs(painter, *this, theme);
  overlay.paint_tray();
  paint_tokens(painter, in_tray, glide);
  overlay.paint_counts(in_tray);
  overlay.paint_above_things();
  paint_carried(painter);
  overlay.paint_note();
}

}  // namespace elsewhen::ide
