#pragma once

#include <vector>

#include <QString>
#include <QStringList>

#include "elsewhen/note.h"

/// Notes as a player wants to read them. All of it is plain text.

namespace elsewhen::ide {

struct CommentParts {
  QString prose;
  /// What its commands say: `[%clk 0:03:00]` gives "Clock 3:00".
  QStringList facts;
};
CommentParts read_comment(const QString& comment);

struct Glyph {
  QString sign;
  QString meaning;
};
/// By its number in the PGN standard.
Glyph glyph_of(const QString& number);

struct TagLines {
  QString players;   ///< "A (1500) – B".
  QString occasion;  ///< Event, round, site and date.
  QString other_tags;
};
/// Who played whom, where and when, from those of the notes that are tags.
TagLines tag_lines_of(const std::vector<Note>& notes);

/// What else a record said of a move, such as the time that was left: "BL 905 · OB 3".
QString properties_of(const std::vector<Note>& notes);

}  // namespace elsewhen::ide
