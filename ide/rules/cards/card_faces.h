#pragma once

#include <QHash>
#include <QPixmap>

#include "ide/art.h"
#include "ide/theme.h"

class QWidget;

namespace elsewhen::ide {

/// A card in a deck, on a table that is not scaled up.
inline constexpr QSize card_size{84, 126};
/// How far down an upright card its picture ends.
inline constexpr int picture_end_percent = 46;
/// For words on a light ground, whatever the theme.
inline constexpr QRgb dark_ink = 0x14181F;

/// The fronts of a game's cards, each drawn once for a size.
class CardFaces {
public:
  /// The widget lends its theme, font and pixel density. Both must outlive this.
  CardFaces(const QWidget& widget, Problems& problems) : widget_(&widget), art_(problems) {}

  /// Call it before asking for any face.
  void use(const std::shared_ptr<const GameInfo>& game);
  /// For when the theme or the font has changed.
  void forget() { drawn_.clear(); }

  /// A size that is wider than high gives the stock's form, with the art beside the words. A card
  /// that the game lacks says so.
  QPixmap face(CardKind kind, const Text& name, QSize size);
  /// Of its border.
  QColor colour(CardKind kind, const Text& name) const;

private:
  /// What a face shows, at any size.
  struct Design;

  Design design_of(CardKind kind, const Text& name) const;
  void paint_art(QPainter& painter, const QRect& area, const Design& design);
  void paint_picture(QPainter& painter, const QRect& area, const Design& design);
  void paint_upright(QPainter& painter, const QRect& area, const Design& design);
  void paint_sideways(QPainter& painter, const QRect& area, const Design& design);

  const QWidget* widget_;
  Art art_;
  std::shared_ptr<const GameInfo> game_;
  QHash<QString, QPixmap> drawn_;
};

/// The font at a height in pixels, a little narrow so that more fits on a card.
QFont card_font(QFont font, double pixels, QFont::Weight weight = QFont::Normal);

}  // namespace elsewhen::ide
