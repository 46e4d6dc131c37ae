#pragma once

#include <QAbstractButton>
#include <QDialog>
#include <QDialogButtonBox>

#include "user.h"

namespace elsewhen::test {

/// A user with an empty library, who fills in the dialogs that seat players.
class LibraryUser : public User {
protected:
  LibraryUser() { qputenv("ELSEWHEN_LIBRARY", (folder / "library.db").c_str()); }
  ~LibraryUser() override { qunsetenv("ELSEWHEN_LIBRARY"); }

  /// Clicks its main button.
  void confirm(const char* dialog) {
    for (QAbstractButton* button :
         find<QDialog>(dialog).findChild<QDialogButtonBox*>()->buttons()) {
      if (button->property("role") == "primary") {
        click(*button);
        break;
      }
    }
    activate();
  }
};

}  // namespace elsewhen::test
