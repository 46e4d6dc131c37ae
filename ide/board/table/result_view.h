#pragma once

#include <QWidget>

#include "ide/frame.h"

class QLabel;
class QTableWidget;

namespace elsewhen::ide {

/// "Red wins", "Draw", or "Finished" for a match that is over.
QString result_of(const Frame& frame);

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
