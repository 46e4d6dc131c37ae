#pragma once

#include <QWidget>

#include "elsewhen/library_file.h"

class QLabel;
class QTreeWidget;

namespace elsewhen::ide {

/// One player's rating, record, figures and achievements in one game.
class ProfileView : public QWidget {
public:
  ProfileView();

  /// Null clears it. It keeps no pointer.
  void show_profile(const Profile* profile);

private:
  QLabel* name_;
  QLabel* record_;
  QTreeWidget* figures_;
  QTreeWidget* achievements_;
};

}  // namespace elsewhen::ide
