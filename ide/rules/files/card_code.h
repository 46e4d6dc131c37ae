#pragma once

#include <QString>

#include "elsewhen/card.h"
#include "elsewhen/rule_source.h"

/// Where a card stands in the game's Lua. This goes by the look of the text, and parses none of it.

namespace elsewhen::ide {

/// A card's `file:line`. The file is empty for a card that is written in C++.
struct SourceLine {
  QString file;
  int line = 0;
};
SourceLine source_line_of(const Card& card);

/// The line that declares a card in a text that has changed since the card was loaded. If the text
/// has no such declaration, it is the line that the card had.
int line_declaring(const Card& card, const QString& text);

/// The statement that declares a card, going by its indentation, or a comment if it is not in Lua.
QString declaration_of(const Card& card, const RuleSource& source);

}  // namespace elsewhen::ide
