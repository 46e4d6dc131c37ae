#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "ide/frame.h"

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

/// Numbers of effects, by rule and the card's full name.
using CardRuns = std::map<std::pair<Text, Text>, int>;

CardRuns card_runs_in(const TurnRecord& turn);

/// All that the table of rules shows.
struct TableScene {
  std::shared_ptr<const GameInfo> game;  ///< Null until the first frame.
  RuleList rules;
  /// The places in `rules` of those that suit the filter, which are the ones on the table.
  std::vector<std::size_t> listed;
  QString filter;  ///< For the rules.
  QString search;  ///< For the stock.
  TableLayout layout;
  CardRuns runs;  ///< In the cursor's turn.
  Spot chosen;
  Spot hovered;
  std::optional<Carry> carry;

  /// Lays out the rules that suit the filter or are called `kept`, and the cards that suit the
  /// search.
  void arrange(QSize size, const Text& kept);

  /// A card in that rule, or with no rule in the stock. With no card, the rule itself. If none has
  /// just those arguments, one with others will do.
  Spot find(const Text& rule, const Text& card) const;
  int runs_of(const Text& rule, const Text& action) const;
  /// Whether a point of the widget is on the button for that card's arguments.
  bool is_on_arguments(const Spot& spot, QPoint point) const;
  /// As plain text. Empty if there is nothing to say.
  QString tooltip_at(QPoint point) const;
};

}  // namespace elsewhen::ide
