#pragma once

#include <optional>

#include <QWidget>

#include "ide/reviews.h"

namespace elsewhen::ide {

/// Each player's winning chance along the reviewed line, with its mistakes. Its object name is
/// `advantage`.
class AdvantageView : public QWidget {
  Q_OBJECT

public:
  explicit AdvantageView(Cursor& cursor, QWidget* parent = nullptr);

  /// Where a player's chance after a move lies. None if it is not drawn.
  std::optional<QPoint> position_of(const Moment& end_of_move, const EntityId& player) const;
  /// What it says about the move under the mouse.
  QString readout() const;

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

private:
  /// Null if the line has no review.
  const MoveReview* review_at(int x) const;

  Cursor* cursor_;
  std::optional<QPoint> mouse_;
};

}  // namespace elsewhen::ide
