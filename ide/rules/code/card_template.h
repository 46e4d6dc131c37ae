#pragma once

#include <QString>

#include "elsewhen/card.h"

namespace elsewhen::ide {

/// The start of a new card, which loads as it is, and where in a script it goes.
struct CardTemplate {
  qsizetype index = 0;
  QString text;
  QString name;  ///< One that the script does not use yet.
};

CardTemplate card_template(const QString& script, CardKind kind);

}  // namespace elsewhen::ide
