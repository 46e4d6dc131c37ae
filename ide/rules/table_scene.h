#pragma once

#include <map>
#include <memory>
#include <optional>

#include "ide/frame.h"

#include "card_faces.h"
#include "table_layout.h"

namespace elsewhen::ide {

/// A card or a rule in the hand, and what letting go would do.
struct Carry {
  enum class Fate : std::uint8_t { stays, lands, refused, removed };

  Spot from;
  QPoint pointer{};
  Fate fate = Fate::stays;
  TableLayout::Gap gap{};  ///< Where it lands, or the deck that refuses it.
};

/// All that the table of rules shows.
struct TableScene {
  std::shared_ptr<const GameInfo> game;
  RuleList rules;
  /// The places in `rules` of those that suit the filter, which are the ones on the table.
  std::vector<std::size_t> listed;
  QString filter;
  QString search;
  TableLayout layout;
  /// The number of effects in the cursor's turn, by rule and the card's full name.
  std::map<std::pair<Text, Text>, int> runs;
  Spot chosen;
  Spot hovered;
  std::optional<Carry> carry;
};

void paint_table(QWidget& widget, const QRegion& due, const TableScene& scene, CardFaces& faces);

}  // namespace elsewhen::ide
