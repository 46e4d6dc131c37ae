#pragma once

#include <QHash>
#include <QPixmap>

#include "ide/art.h"
#include "ide/theme.h"

#include "board_scene.h"

namespace elsewhen::ide {

/// Makes the pictures of things, and keeps them: a board has many that look alike.
class TokenPictures {
public:
  explicit TokenPictures(Problems& problems) : art_(problems) {}

  /// Forgets its pictures if any of these is not as before.
  void use(const std::shared_ptr<const GameInfo>& game, const Theme& theme, double pixel_ratio);

  /// `types` are those of the board's memory. Where there are several, a token has its initial.
  QPixmap picture(const Token& token, const std::vector<Value>& types, double size);
  /// Null if there is none to draw.
  QPixmap sprite(const Appearance& look, QSizeF size);
  Art& art() { return art_; }

private:
  QPixmap draw(const Token& token, const QString& initial, int pixels);
  void paint_body(QPainter& painter, const Token& token, const QString& initial, int pixels);

  Art art_;
  std::shared_ptr<const GameInfo> game_;
  const Theme* theme_ = nullptr;
  double pixel_ratio_ = 1;
  QHash<std::size_t, QPixmap> drawn_;
  qint64 pixels_ = 0;
};

}  // namespace elsewhen::ide
