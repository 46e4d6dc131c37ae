#pragma once

#include <optional>
#include <span>
#include <vector>

#include <QLine>
#include <QRect>

#include "decks/rule_list.h"
#include "decks/spot.h"

namespace elsewhen::ide {

/// Where everything lies on the table of rules. Each rule has a mat as wide as its decks need, and
/// the mats flow like words, in running order. The stock is a column on the right.
class TableLayout {
public:
  /// A rectangle among the rules, or in the stock, before either is scrolled.
  struct Item {
    Spot spot;
    QRect rect;
  };

  struct StockHeading {
    CardKind kind;
    QRect rect;
  };

  /// Where letting go of a card or a rule would put it.
  struct Gap {
    Spot spot;  ///< A deck with its index, or the rule that would follow, if any would.
    QLine line;
  };

  void arrange(const RuleList& rules, const std::vector<const Card*>& stock, QSize size);

  /// The parts of the widget.
  const QRect& rules_area() const { return rules_area_; }
  const QRect& stock_area() const { return stock_area_; }
  QSize card() const { return card_; }

  /// One for each rule.
  const std::vector<QRect>& mats() const { return mats_; }
  /// A rule's heading, then each deck followed by its cards; after all rules, the stock.
  const std::vector<Item>& items() const { return items_; }
  const std::vector<StockHeading>& stock_headings() const { return stock_headings_; }
  int rules_height() const { return rules_height_; }
  int stock_height() const { return stock_height_; }

  void scroll_to(int rules, int stock);
  /// In the widget.
  QRect shown(const QRect& rect) const;
  /// Empty if it is not on the table.
  QRect rect_of(const Spot& spot) const;

  // These take points in the widget.

  Spot spot_at(QPoint point) const;
  bool is_on_mat(QPoint point) const;
  std::optional<Gap> card_gap_at(QPoint point) const;
  std::optional<Gap> rule_gap_at(QPoint point) const;

  /// Where an arrow key leads. `way` is one step along x or y.
  Spot neighbour(const Spot& from, QPoint way) const;

  /// Within a rule's heading.
  static QRect switch_of(const QRect& heading);
  static QRect menu_button_of(const QRect& heading);
  /// Within a card.
  static QRect flip_button_of(const QRect& card);
  static QRect arguments_of(const QRect& card);
  /// The room on a card's lower edge for saying that it ran.
  static QRect mark_of(const QRect& card);

  static constexpr int caption_height = 14;

private:
  int deck_width(const RuleEntry& rule, CardKind kind) const;
  int mat_width(const RuleEntry& rule) const;
  void place_rules(const RuleList& rules);
  /// Shares the spare width out among the mats. Like place_mat(), it returns where they end below.
  int place_line(std::span<const RuleEntry> rules, int top, int spare);
  int place_mat(const RuleEntry& rule, QPoint corner, int width);
  QRect place_deck(const RuleEntry& rule, CardKind kind, QPoint corner, int room);
  void place_stock(const std::vector<const Card*>& stock, double scale);
  bool takes_focus(std::size_t item) const;

  QRect rules_area_;
  QRect stock_area_;
  QSize card_;
  std::vector<QRect> mats_;
  std::vector<Item> items_;
  std::vector<StockHeading> stock_headings_;
  int rules_height_ = 0;
  int stock_height_ = 0;
  int rules_scroll_ = 0;
  int stock_scroll_ = 0;
};

}  // namespace elsewhen::ide
