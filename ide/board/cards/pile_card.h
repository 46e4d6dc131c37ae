#pragma once

#include <QAbstractButton>

#include "ide/art.h"

#include "mats.h"

namespace elsewhen::ide {

/// One card on a card table.
class PileCard : public QAbstractButton {
public:
  /// The room around the card, for its glow and for the stack under it.
  static constexpr int rim = 5;

  PileCard(Art& art, QWidget* parent);

  const TableCard& card() const { return card_; }
  /// A refusal is stamped on it only if `has_rivals`, which are cards that could be chosen instead.
  void set(const TableCard& card, bool is_selected, bool has_rivals);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void paint_stack(QPainter& painter, const QRectF& area) const;
  void paint_size(QPainter& painter, const QRectF& area) const;

  Art* art_;
  TableCard card_;
  bool is_selected_ = false;
  bool has_rivals_ = false;
};

}  // namespace elsewhen::ide
