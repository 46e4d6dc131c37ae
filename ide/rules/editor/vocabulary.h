#pragma once

#include <QMap>
#include <QStringList>

#include "ide/frame.h"

namespace elsewhen::ide {

/// The words that a game's code can use: the API's, and those of the game itself.
class Vocabulary {
public:
  /// Reads the API from the definitions in the bundle. Without them it knows only the game.
  Vocabulary();

  /// The words that can finish the last one of a line, sorted.
  QStringList completions(const QString& before, const Frame& frame) const;
  /// Of the call that the line has just opened, such as `get(name)`. Empty if it is not known.
  QString signature(const QString& before) const;

private:
  QStringList candidates(const QString& lead, const Frame& frame) const;

  /// By the class, in lower case, and the sign that follows it, as in `world:`.
  QMap<QString, QStringList> members_;
  QMap<QString, QString> signatures_;
};

}  // namespace elsewhen::ide
