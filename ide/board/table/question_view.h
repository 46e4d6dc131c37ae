#pragma once

#include <string>
#include <vector>

#include <QWidget>

#include "ide/art.h"
#include "ide/cursor.h"

class QBoxLayout;
class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace elsewhen::ide {

class Illustration;

/// The open question, with its speaker's picture and a button for each answer. It covers its
/// parent.
class QuestionView : public QWidget {
  Q_OBJECT

public:
  QuestionView(Cursor& cursor, QWidget& parent);

  /// Shows the offer's question, unless it is somebody else's or has been put aside.
  void refresh();
  /// Whether it has been put aside for a look at the board, and is still open.
  bool is_aside() const { return is_aside_; }
  void put_aside(bool aside);

Q_SIGNALS:
  void changed();

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  QWidget* make_speech();
  void show_question(const Frame& frame, const Offer& offer, const Question& question);
  void show_answers(const Frame& frame, const Offer& offer, const Question& question);
  void arrange();
  void answer(std::size_t index);

  Cursor* cursor_;
  Art art_;
  QScrollArea* scroll_;
  /// The picture and the words, side by side if the room is low.
  QBoxLayout* page_;
  Illustration* picture_;
  QLabel* speaker_;
  QLabel* text_;
  QVBoxLayout* answers_;
  /// Empty while no answer can be given.
  std::vector<std::string> notations_;
  bool is_aside_ = false;
};

}  // namespace elsewhen::ide
