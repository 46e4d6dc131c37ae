#pragma once

#include <QHash>
#include <QPixmap>

#include "ide/art.h"
#include "ide/theme.h"

#include "scene.h"

namespace elsewhen::ide {

/// Black or white, whichever can be read on the ground.
QColor ink_on(const QColor& ground);

QColor with_alpha(QColor colour, int alpha);

void paint_base(QPainter& painter, const QRectF& area, TokenBase base, const QColor& colour);

/// `ratio` is how many of the painter's units make a pixel of the screen.
void paint_badges(QPainter& painter, const QRectF& area, const Appearance& look, Art& art,
                  double ratio = 1);

/// Makes the pictures of things, and keeps them: a board has many that look alike.
class TokenPress {
public:
  explicit TokenPress(Problems& problems) : art_(problems) {}

  /// Forgets its pictures if any of these is not as before.
  void use(const std::shared_ptr<const GameInfo>& game, const Theme& theme, double pixel_ratio);

  /// `types` are those of the board's memory. Where there are several, a token has its initial.
  QPixmap picture(const Token& token, const std::vector<Value>& types, double size);
  /// Null if there is none to draw.
  QPixmap sprite(const Appearance& look, QSizeF size);
  Art& art() { return art_; }

private:
  QPixmap press(const Token& token, const QString& initial, int pixels);
  void paint_body(QPainter& painter, const Token& token, const QString& initial, int pixels);

  Art art_;
  std::shared_ptr<const GameInfo> game_;
  const Theme* theme_ = nullptr;
  double pixel_ratio_ = 1;
  QHash<std::size_t, QPixmap> pressed_;
  qint64 pixels_ = 0;
};

}  // namespace elsewhen::ide
