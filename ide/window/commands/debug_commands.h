#pragma once

#include <vector>

#include <QObject>

#include "ide/cursor.h"

class QAction;
class QMenu;

namespace elsewhen::ide {

class Debugging;

/// The debugger's part of a menu, with its keys. F5 and F10 are its own only while something is
/// being debugged.
class DebugCommands : public QObject {
  Q_OBJECT

public:
  DebugCommands(Cursor& cursor, QMenu& menu, QObject* parent);

private:
  void refresh();

  Cursor* cursor_;
  Debugging* debugging_;
  std::vector<QAction*> steps_;
  QAction* move_again_ = nullptr;
  QAction* legal_moves_ = nullptr;
  QAction* pause_ = nullptr;
  QAction* on_failure_ = nullptr;
  QAction* clear_ = nullptr;
};

}  // namespace elsewhen::ide
