#pragma once

#include <QWidget>

#include "answers.h"

class QLabel;
class QScrollArea;

namespace elsewhen::ide {

/// Shows an answer, with a button for each of its links. It is hidden until it has one.
class WhyView : public QWidget {
  Q_OBJECT

public:
  explicit WhyView(Cursor& cursor, QWidget* parent = nullptr);

  void show_answer(const Answer& answer);
  /// It is as tall as its words, up to this.
  void limit_height(int height);
  QString plain_text() const { return isHidden() ? QString() : plain_text_; }

private:
  void fit();

  Cursor* cursor_;
  QWidget* bar_;
  QLabel* question_;
  QScrollArea* scroller_;
  QString plain_text_;
  int tallest_ = 0;
};

}  // namespace elsewhen::ide
