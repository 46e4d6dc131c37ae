#pragma once

#include <QHash>
#include <QPixmap>

#include "ide/art.h"
#include "ide/theme.h"

class QWidget;

namespace elsewhen::ide {

/// A card in a deck, on a table that is not scaled up.
inline constexpr QSize card_size{84, 126};

/// The fronts of a game's cards, each drawn once for a size.
class CardFaces {
public:
  /// The widget lends its theme, font and pixel density. Both must outlive this.
  CardFaces(const QWidget& widget, Problems& problems) : widget_(&widget), art_(problems) {}

  void use(const std::shared_ptr<const GameInfo>& game);
  /// For when the theme or the font has changed.
  void forget() { drawn_.clear(); }

  /// A size that is wider than high gives the stock's form, with the art beside the words. A card
  /// that the game lacks says so.
  QPixmap face(CardKind kind, const Text& name, QSize size);
  /// Of its border.
  QColor colour(CardKind kind, const Text& name) const;

private:
  struct Print;

  Print print_of(CardKind kind, const Text& name) const;
  void paint_art(QPainter& painter, const QRect& area, const Print& print);
  void paint_picture(QPainter& painter, const QRect& area, const Print& print);
  void paint_upright(QPainter& painter, const QRect& area, const Print& print);
  void paint_sideways(QPainter& painter, const QRect& area, const Print& print);

  const QWidget* widget_;
  Art art_;
  std::shared_ptr<const GameInfo> game_;
  QHash<QString, QPixmap> drawn_;
};

/// The font at a height in pixels, a little narrow so that more fits on a card.
QFont card_font(QFont font, double pixels, bool bold = false);

}  // namespace elsewhen::ide
