#pragma once

#include <optional>
#include <span>

#include <QString>

#include "glossary.h"
#include "tree_layout.h"

namespace elsewhen::ide {

/// What a row of the tree says, as plain text.
struct Caption {
  QString turn{};  ///< Empty if the row above has said it.
  QString text{};
  QString glyphs{};   ///< Such as `!?`.
  QString verdict{};  ///< What a review says of a mistake.
  QString result{};
  QString aside{};  ///< Of second rank, and left out where there is no room.
  std::optional<QString> bookmark{};
  QString comments{};
  std::optional<Moment> meeting{};
  Gloss::Mark mark = Gloss::Mark::none;
  bool is_checkpoint = false;
};

Caption caption_of(const TreeLayout& layout, const Glossary& glossary, const TreeRow& row);

/// All that is known of a row, in lines of plain text.
QString describe(const TreeLayout& layout, const Glossary& glossary, const TreeRow& row);

/// The notes on all the ticks of a node. Valid until the document's notes change.
std::span<const Note> notes_of(const TreeLayout& layout, const TreeRow& row);

/// A root's players or event, if its tags name them. Otherwise the branch's name.
QString title_of(const Document& document, BranchId branch);

}  // namespace elsewhen::ide
