#pragma once

#include <QWidget>

#include "ide/art.h"

#include "card_face.h"

class QTimer;

namespace elsewhen::ide {

/// One card, large enough to read, with the reason under it if it cannot be played.
class CloseUp : public QWidget {
public:
  /// With its shadow.
  static constexpr int full_width = 224;

  CloseUp(Art& art, QWidget& panel);

  /// It shows after a moment, and keeps within its panel.
  void open(CardFace face, QPoint top_right);
  /// Above a widget of the panel, or else on the side that has room.
  void open_beside(CardFace face, const QWidget& card);
  void put_away();

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  Art* art_;
  QTimer* delay_;
  CardFace face_;
  QString refusal_;
};

}  // namespace elsewhen::ide
