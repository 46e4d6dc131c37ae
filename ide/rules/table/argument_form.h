#pragma once

#include <vector>

#include <QDialog>

#include "elsewhen/card.h"

class QLabel;
class QLineEdit;

namespace elsewhen::ide {

/// A field for each of a card's parameters, which pops up over the card. A click outside drops it.
class ArgumentForm : public QDialog {
  Q_OBJECT

public:
  /// The fields start with the arguments of `use`. It deletes itself when it closes.
  ArgumentForm(Card card, const Text& use, QWidget* parent);

  void pop_up(const QPoint& on_screen);
  /// The card with its arguments, once the form has been accepted.
  const Text& use() const { return use_; }

  void accept() override;

private:
  /// Reads the fields into use(), and shows the card's text for them, or what is wrong.
  bool read_fields();

  Card card_;
  Text use_;
  std::vector<QLineEdit*> fields_;
  QLabel* outcome_;
};

}  // namespace elsewhen::ide
