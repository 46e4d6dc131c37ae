#pragma once

#include <cstdint>

#include <QObject>

#include "ide/cursor.h"

#include "files/game_files.h"

namespace elsewhen::ide {

class CodeFolder;
class ConflictNotice;
class FilePane;
class ReplayStrip;

/// Makes a new version of the rules at the cursor: from what was typed in the pane, and whenever
/// another program saves a file of the game.
class CodeVersions : public QObject {
  Q_OBJECT

public:
  /// The pane owns it. It speaks through the two notices.
  CodeVersions(Cursor& cursor, FilePane& files, ConflictNotice& conflict, ReplayStrip& replay);

  /// Brings in the buffers that have changed, or says why it cannot.
  void apply();

private:
  enum class Origin : std::uint8_t { typed, saved_elsewhere };

  void take_saved(const CodeFiles& files);
  void take_broken(const CodeFiles& files, const Problem& problem);
  void revise(const CodeFiles& files, Origin origin);
  void keep_applied(const CodeFiles& files, Origin origin);

  Cursor* cursor_;
  CodeFolder* folder_;
  FilePane* pane_;
  ConflictNotice* conflict_;
  ReplayStrip* replay_;
};

}  // namespace elsewhen::ide
