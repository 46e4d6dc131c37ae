#pragma once

#include <QWidget>

#include "ide/frame.h"

class QLabel;
class QTableWidget;

namespace elsewhen::ide {

/// "Red wins", "Draw", or "Finished" for a match that is over.
QString result_of(const Frame& frame);

/// A dot in a player's colour.
QPixmap player_dot(const QColor& colour, double pixel_ratio);

/// How a match ended: who won, the ranks, and the game's figures.
class ResultView : public QWidget {
public:
  ResultView();

  void show_frame(const Frame& frame);

private:
  QLabel* headline_;
  QTableWidget* table_;
};

}  // namespace elsewhen::ide
