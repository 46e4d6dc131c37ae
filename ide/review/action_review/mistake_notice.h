#pragma once

#include <QWidget>

#include "ide/reviews.h"

class QLabel;
class QPushButton;

namespace elsewhen::ide {

/// What a review says of the mistake at the cursor, and what can be done about it. It is hidden
/// while there is none.
class MistakeNotice : public QWidget {
public:
  explicit MistakeNotice(Cursor& cursor);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  QString words_for(const Reviews::Focus& focus) const;
  void refresh();

  Cursor* cursor_;
  QLabel* verdict_;
  QPushButton* better_;
  QPushButton* answer_;
  QPushButton* back_;
  QPushButton* retry_;
  bool warns_ = true;
};

}  // namespace elsewhen::ide
