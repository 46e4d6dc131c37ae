#pragma once

#include <map>
#include <optional>

#include <QString>

#include "elsewhen/rule_source.h"

#include "game_files.h"

namespace elsewhen::ide {

/// One file in the editor.
struct FileBuffer {
  QString text;
  QString base;                     ///< What the typing started from.
  std::optional<QString> in_rules;  ///< What the version at the cursor has, if it has the file.

  bool is_typed_in() const { return text != base; }
  /// Whether there is something to apply, or to revert.
  bool is_changed() const { return is_typed_in() || text != in_rules; }
};

/// The Lua and data files of the version at the cursor, and whatever has been typed and not
/// applied.
class FileBuffers {
public:
  /// Takes another version. Buffers that have been typed in stay as they are.
  void rebase(const RuleSource& source);

  const std::map<QString, FileBuffer>& all() const { return buffers_; }
  /// Null if there is none.
  FileBuffer* find(const QString& file);
  /// Shows a text that is kept elsewhere, unless the buffer has been typed in.
  void borrow(const QString& file, const QString& text);

  bool has_typing() const;
  /// The files that differ from the version at the cursor.
  CodeFiles changes() const;

private:
  std::map<QString, FileBuffer> buffers_;
};

}  // namespace elsewhen::ide
