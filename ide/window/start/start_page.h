#pragma once

#include <QWidget>

#include "ide/problems.h"

class QLabel;
class QListWidget;

namespace elsewhen::ide {

/// What a window shows while no match is open.
class StartPage : public QWidget {
  Q_OBJECT

public:
  explicit StartPage(Problems& problems, QWidget* parent = nullptr);

Q_SIGNALS:
  /// A path, or the folder of a bundled example.
  void chosen(const QString& path);
  void file_wanted();
  void import_wanted();
  void folder_wanted();
  void new_game_wanted();
  void join_wanted();
  void library_wanted();

protected:
  void showEvent(QShowEvent* event) override;

private:
  QWidget* make_examples();
  QWidget* make_side();

  QListWidget* recent_ = nullptr;
  QLabel* no_recent_ = nullptr;
};

}  // namespace elsewhen::ide
