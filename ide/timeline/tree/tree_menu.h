#pragma once

#include <functional>
#include <optional>
#include <span>

#include <QMenu>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// What can be done to one row of the tree. It deletes itself when it closes. Its dialogs belong to
/// its parent.
class TreeMenu : public QMenu {
  Q_OBJECT

public:
  TreeMenu(Cursor& cursor, QWidget* parent);

  QAction* add(const char* name, const QString& text, const QKeySequence& key,
               const std::function<void()>& act);
  /// `notes` are those of the moment's node.
  void add_note_items(const Moment& moment, std::span<const Note> notes);
  void add_comparison_items(const Moment& moment, const std::optional<Moment>& meeting);
  void add_branch_items(BranchId branch);

private:
  /// An item that is disabled, and says why, if the file is read-only.
  QAction* add_write(const char* name, const QString& text, const QKeySequence& key,
                     const std::function<void()>& act);
  void add_colours(BranchId branch);

  Cursor* cursor_;
};

}  // namespace elsewhen::ide
