#pragma once

#include <memory>
#include <string>
#include <vector>

#include <QHash>
#include <QPixmap>

#include "ide/frame.h"
#include "ide/problems.h"

namespace elsewhen::ide {

/// An SVG, PNG, JPEG, GIF or BMP image, as large as fits in `size` pixels. Null if the bytes are
/// none of these, or are beyond the limits in `docs/sandbox.md`. An SVG that refers to any other
/// file is refused.
QImage render_art(const QByteArray& bytes, QSize size);

/// The image's own size, in the units of a crop. Empty if render_art() would refuse it.
QSize art_size(const QByteArray& bytes);

/// Null if the layer uses the whole of its image.
QRect crop_of(const SpriteLayer& layer);

/// A game's pictures at the sizes that they are needed in. Only the GUI thread may use it.
class Art {
public:
  /// Art that is missing or broken is reported there once. The problems must outlive this.
  explicit Art(Problems& problems) : problems_(&problems) {}

  /// Forgets what it has drawn if this is another version of the game. Without a game, nothing can
  /// be drawn.
  void use(const std::shared_ptr<const GameInfo>& game);

  /// The layers over each other, each centred and as large as fits in `size` device pixels. Null if
  /// none can be drawn: draw a plain token then. It may be called while painting. In an SVG,
  /// `currentColor` stands for `colour`, which is `#rrggbb` or empty.
  QPixmap pixmap(const std::vector<SpriteLayer>& layers, QSize size,
                 const std::string& colour = {});
  /// An entity's sprite and overlays, in its colour.
  QPixmap picture(const Appearance& look, QSize size);
  /// The shape of the lowest layer, at some size. Empty if it cannot be drawn.
  QSizeF proportions(const std::vector<SpriteLayer>& layers);
  /// An image at its own size, for the caller to keep. Null if it cannot be drawn.
  QImage original(const std::string& path);

private:
  QImage layer_image(const SpriteLayer& layer, QSize size, const std::string& colour);
  void report(const std::string& path, const QString& cause);

  Problems* problems_;
  std::shared_ptr<const GameInfo> game_;
  QHash<QString, QPixmap> drawn_;
  QHash<QString, QSizeF> proportions_;
  qint64 drawn_pixels_ = 0;
  std::vector<std::string> reported_;
};

}  // namespace elsewhen::ide
