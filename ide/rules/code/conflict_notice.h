#pragma once

#include <optional>
#include <string>

#include "ide/cursor.h"

#include "files/game_files.h"
#include "notice.h"

namespace elsewhen::ide {

/// Writes applied code to the game's folder. Where a file holds other work by then, it says so and
/// offers to overwrite that.
class ConflictNotice : public Notice {
  Q_OBJECT

public:
  explicit ConflictNotice(Cursor& cursor);

  /// See CodeFolder::write().
  void write(const std::string& file, const std::optional<std::string>& base,
             const std::string& text);
  /// Another program has saved these files, which settles their conflicts.
  void forget(const CodeFiles& saved);

private:
  void overwrite();
  void list_unwritten();

  Cursor* cursor_;
  /// What was applied, but not written over other work.
  CodeFiles unwritten_;
};

}  // namespace elsewhen::ide
