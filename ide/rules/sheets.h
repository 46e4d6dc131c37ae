#pragma once

#include <map>
#include <optional>
#include <string>

#include <QString>

#include "elsewhen/rule_source.h"

namespace elsewhen::ide {

/// Text by the file's path inside the game.
using CodeFiles = std::map<std::string, std::string>;

/// Whether the editor shows it: Lua, or a file that `game.data` reads.
bool is_code_or_data(const std::string& file);

/// One file in the editor.
struct Sheet {
  QString text;
  QString base;                     ///< What the typing started from.
  std::optional<QString> in_rules;  ///< What the version at the cursor has, if it has the file.

  bool is_typed_in() const { return text != base; }
};

/// The Lua and data files of the version at the cursor, and whatever has been typed and not
/// applied.
class Sheets {
public:
  /// Takes another version. Sheets that have been typed in stay as they are.
  void rebase(const RuleSource& source);

  const std::map<QString, Sheet>& all() const { return sheets_; }
  /// Null if there is none.
  Sheet* find(const QString& file);
  /// Shows a text that is kept elsewhere, unless the sheet has been typed in.
  void borrow(const QString& file, const QString& text);

  bool has_typing() const;
  /// The files that differ from the version at the cursor.
  CodeFiles changes() const;

private:
  std::map<QString, Sheet> sheets_;
};

}  // namespace elsewhen::ide
