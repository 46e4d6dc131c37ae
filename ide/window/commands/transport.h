#pragma once

#include <QTimer>
#include <QToolBar>

#include "ide/cursor.h"

class QComboBox;
class QMenu;
class QSpinBox;

namespace elsewhen::ide {

class MomentField;

/// The commands that move a cursor through time and play on from it, and the tool bar for them.
class Transport : public QToolBar {
  Q_OBJECT

public:
  /// The commands are added to the two menus, and go when the transport does.
  Transport(Cursor& cursor, QMenu& go_menu, QMenu& play_menu, QWidget* parent = nullptr);

private:
  QAction* command(QMenu& menu, const char* name, const QString& text,
                   const QList<QKeySequence>& keys, const std::function<void()>& run,
                   const QIcon& icon = {});
  void add_go_commands(QMenu& menu);
  void add_play_commands(QMenu& menu);
  void add_review_commands(QMenu& go_menu, QMenu& play_menu);
  void add_widgets();

  void play_or_pause(bool playing);
  void play_next();
  void run_turns();
  void stop_everything();
  void fork_here();
  void toggle_bookmark();
  void ask_why();
  void refresh();

  Cursor* cursor_;
  QTimer playback_;
  MomentField* moment_;
  QComboBox* speed_;
  QSpinBox* turns_;

  // The commands that have buttons, from the left.
  QAction* first_ = nullptr;
  QAction* previous_ = nullptr;
  QAction* play_ = nullptr;
  QAction* next_ = nullptr;
  QAction* last_ = nullptr;
  QAction* back_ = nullptr;
  QAction* bookmark_ = nullptr;
  QAction* fork_ = nullptr;
  QAction* step_rule_ = nullptr;
  QAction* run_ = nullptr;
  QAction* stop_ = nullptr;
};

}  // namespace elsewhen::ide
