#pragma once

#include "ide/controls.h"

class QPushButton;

namespace elsewhen::ide {

/// A strip across the code with something to say. It is hidden while it has nothing.
class Notice : public Bar {
public:
  /// The name is its label's.
  explicit Notice(const char* name);

  void say(const QString& text);
  QPushButton* add_button(const char* name, const QString& text, const QString& tooltip);
  /// Goes after the buttons.
  void add_closer(const char* name);

private:
  QLabel* label_;
};

}  // namespace elsewhen::ide
