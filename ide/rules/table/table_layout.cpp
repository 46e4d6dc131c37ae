#include "table_layout.h"

#include <algorithm>
#include <limits>

#include "cards/card_faces.h"
#include "decks/rule_words.h"

namespace elsewhen::ide {
namespace {

using Part = Spot::Part;

constexpr int margin = 8;
constexpr int scroll_bar = 11;
constexpr int padding = 7;
constexpr int deck_gap = 6;
constexpr int card_gap = 4;
constexpr int heading_height = 40;
constexpr int empty_deck_width = 20;
constexpr int narrowest_mat = 172;
constexpr int narrowest_move_mat = 236;
constexpr int tag_width = 62;

bool holds_modifier(const RuleEntry& rule, CardKind kind) {
  return kind == CardKind::action && rule.is_modifier();
}

/// How far an arrow key would have to lead. None unless `there` lies wholly that way.
std::optional<int> cost_of_step(const QRect& here, const QRect& there, QPoint way) {
  if (way.x() == 0) {
    const auto mirrored = [](const QRect& rect) {
      return QRect(rect.topLeft().transposed(), rect.size().transposed());
    };
    return cost_of_step(mirrored(here), mirrored(there), {way.y() > 0 ? 1 : -1, 0});
  }
  const int ahead = way.x() > 0 ? there.left() - here.right() : here.left() - there.right();
  if (ahead <= 0) {
    return std::nullopt;
  }
  constexpr int penalty_aside = 20;
  const int aside = std::max({0, there.top() - here.bottom(), here.top() - there.bottom()});
  return ahead + penalty_aside * aside + (there.topLeft() - here.topLeft()).manhattanLength() / 8;
}

}  // namespace

int TableLayout::deck_width(const RuleEntry& rule, CardKind kind) const {
  const int cards = holds_modifier(rule, kind) ? 1 : static_cast<int>(rule.deck(kind).size());
  if (cards == 0) {
    return kind == CardKind::action ? card_.width() : empty_deck_width;
  }
  return cards * (card_.width() + card_gap) - card_gap;
}

int TableLayout::mat_width(const RuleEntry& rule) const {
  int width = 2 * padding - deck_gap;
  for (const CardKind kind : deck_kinds) {
    width += deck_width(rule, kind) + deck_gap;
  }
  // The heading should hold the whole name, beside the number, the tag and the switch.
  constexpr std::size_t longest_name = 28;
  const int heading = 86 + 8 * static_cast<int>(std::min(rule.name.view().size(), longest_name)) +
                      (rule_tag(rule).isEmpty() ? 0 : tag_width);
  const int least = std::max(heading, rule.is_move() ? narrowest_move_mat : narrowest_mat);
  return std::min(std::max(width, least), rules_area_.width() - margin - scroll_bar);
}

QRect TableLayout::place_deck(const RuleEntry& rule, CardKind kind, QPoint corner, int room) {
  if (holds_modifier(rule, kind)) {
    const QRect card(corner + QPoint(0, caption_height), card_);
    items_.push_back({{Part::modifier, rule.name, CardKind::modifier, 0, rule.name}, card});
    return {corner, card.bottomRight()};
  }
  const std::vector<Text>& deck = rule.deck(kind);
  const int count = std::max(1, static_cast<int>(deck.size()));
  // Cards give up a little of their width before they take another line.
  int step = card_.width() + card_gap;
  if (const int squeezed = (room + card_gap) / count; squeezed >= step * 4 / 5) {
    step = std::min(step, squeezed);
  }
  const int columns = std::max(1, (room + card_gap) / step);
  const int lines = (count + columns - 1) / columns;
  const QRect rect(corner,
                   QSize(kind == CardKind::action ? room : std::min(room, deck_width(rule, kind)),
                         caption_height + lines * (card_.height() + card_gap) - card_gap));
  items_.push_back({{Part::deck, rule.name, kind}, rect});
  for (std::size_t index = 0; index < deck.size(); ++index) {
    const int place = static_cast<int>(index);
    const QPoint offset(place % columns * step,
                        caption_height + place / columns * (card_.height() + card_gap));
    items_.push_back({{Part::card, rule.name, kind, index, deck[index]},
                      {corner + offset, QSize(step - card_gap, card_.height())}});
  }
  return rect;
}

int TableLayout::place_mat(const RuleEntry& rule, QPoint corner, int width) {
  items_.push_back({{Part::rule, rule.name}, {corner, QSize(width, heading_height)}});
  const int left = corner.x() + padding;
  const int end = corner.x() + width - padding;
  QPoint next(left, corner.y() + heading_height);
  int bottom = next.y();
  for (const CardKind kind : deck_kinds) {
    if (next.x() > left && deck_width(rule, kind) * 13 / 16 > end - next.x()) {
      next = {left, bottom + card_gap};
    }
    const QRect deck = place_deck(rule, kind, next, end - next.x());
    next.rx() += deck.width() + deck_gap;
    bottom = std::max(bottom, deck.bottom() + 1);
  }
  mats_.emplace_back(corner, QSize(width, bottom + padding - corner.y()));
  return bottom + padding;
}

void TableLayout::place_rules(const RuleList& rules) {
  const int room = rules_area_.width() - margin - scroll_bar;
  int top = margin;
  for (auto first = rules.begin(); first != rules.end();) {
    auto last = first + 1;
    int used = mat_width(*first);
    for (; last != rules.end() && used + margin + mat_width(*last) <= room; ++last) {
      used += margin + mat_width(*last);
    }
    const bool is_short_last_line = last == rules.end() && used < room * 2 / 3;
    top = place_line({first, last}, top, is_short_last_line ? 0 : room - used) + margin;
    first = last;
  }
  rules_height_ = top;
}

int TableLayout::place_line(std::span<const RuleEntry> rules, int top, int spare) {
  int left = margin;
  int bottom = top;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const int share = spare / static_cast<int>(rules.size() - index);
    const int width = mat_width(rules[index]) + share;
    bottom = std::max(bottom, place_mat(rules[index], {left, top}, width));
    spare -= share;
    left += width + margin;
  }
  return bottom;
}

void TableLayout::place_stock(const std::vector<const Card*>& stock, double scale) {
  QRect row(stock_area_.left() + margin, 2, stock_area_.width() - margin - scroll_bar, 0);
  for (const Card* card : stock) {
    if (stock_headings_.empty() || stock_headings_.back().kind != card->kind) {
      row.setHeight(caption_height + 3);
      stock_headings_.push_back({card->kind, row});
      row.translate(0, row.height());
    }
    row.setHeight(qRound(40 * scale));
    items_.push_back({{.part = Part::stock_card, .kind = card->kind, .card = card->name}, row});
    row.translate(0, row.height() + 3);
  }
  stock_height_ = row.top() + 2;
}

void TableLayout::arrange(const RuleList& rules, const std::vector<const Card*>& stock,
                          QSize size) {
  // It grows in tenths, so that resizing does not draw every card anew at each pixel.
  const double scale = std::clamp(std::min(size.width() / 80, size.height() / 46), 10, 13) / 10.0;
  card_ = card_size * scale;
  const int stock_width = std::min(qRound(160 * scale), size.width() * 2 / 5);
  rules_area_ = QRect(0, 0, size.width() - stock_width, size.height());
  stock_area_ = QRect(rules_area_.width(), 0, stock_width, size.height());
  mats_.clear();
  items_.clear();
  stock_headings_.clear();

  place_rules(rules);
  place_stock(stock, scale);
}

void TableLayout::scroll_to(int rules, int stock) {
  rules_scroll_ = rules;
  stock_scroll_ = stock;
}

QRect TableLayout::shown(const QRect& rect) const {
  return rect.translated(0, rect.left() >= stock_area_.left() ? -stock_scroll_ : -rules_scroll_);
}

QRect TableLayout::rect_of(const Spot& spot) const {
  const auto found = std::ranges::find(items_, spot, &Item::spot);
  return found == items_.end() ? QRect() : shown(found->rect);
}

bool TableLayout::is_on_mat(QPoint point) const {
  return rules_area_.contains(point) &&
         std::ranges::any_of(mats_, [&](const QRect& mat) { return shown(mat).contains(point); });
}

Spot TableLayout::spot_at(QPoint point) const {
  Spot found;
  if (rules_area_.united(stock_area_).contains(point)) {
    for (const Item& item : items_) {
      if (shown(item.rect).contains(point)) {
        found = item.spot;
      }
    }
  }
  return found;
}

std::optional<TableLayout::Gap> TableLayout::card_gap_at(QPoint point) const {
  auto item = std::ranges::find_if(items_, [&](const Item& each) {
    constexpr int reach = deck_gap / 2;
    return each.spot.is(Part::deck) &&
           shown(each.rect).adjusted(-reach, 0, reach, reach).contains(point);
  });
  if (item == items_.end() || !rules_area_.contains(point)) {
    return std::nullopt;
  }
  Gap gap{item->spot, {}};
  for (++item; item != items_.end() && item->spot.is(Part::card); ++item) {
    const QRect card = shown(item->rect);
    if (item->spot.index > 0 && point.y() < card.top() - caption_height) {
      break;
    }
    if (point.x() < card.center().x() && point.y() <= card.bottom() + card_gap) {
      gap.line = QLine(card.topLeft(), card.bottomLeft()).translated(-card_gap / 2, 0);
      break;
    }
    ++gap.spot.index;
    gap.line = QLine(card.topRight(), card.bottomRight()).translated(card_gap / 2 + 1, 0);
  }
  return gap;
}

std::optional<TableLayout::Gap> TableLayout::rule_gap_at(QPoint point) const {
  if (!rules_area_.contains(point)) {
    return std::nullopt;
  }
  Gap gap;
  auto mat = mats_.begin();
  for (const Item& item : items_) {
    if (!item.spot.is(Part::rule)) {
      continue;
    }
    const QRect rect = shown(*mat++);
    // A mat that has a line to itself is passed by going down, and any other by going right.
    const bool is_alone = rect.width() > rules_area_.width() * 3 / 4;
    const bool is_before = is_alone ? point.y() < rect.center().y()
                                    : point.y() <= rect.bottom() && point.x() < rect.center().x();
    if (is_before || point.y() < rect.top() - margin) {
      gap.spot = item.spot;
      if (is_before) {
        gap.line = is_alone ? QLine(rect.topLeft(), rect.topRight()).translated(0, -margin / 2)
                            : QLine(rect.topLeft(), rect.bottomLeft()).translated(-margin / 2, 0);
      }
      break;
    }
    gap.line = is_alone ? QLine(rect.bottomLeft(), rect.bottomRight()).translated(0, margin / 2)
                        : QLine(rect.topRight(), rect.bottomRight()).translated(margin / 2, 0);
  }
  return gap;
}

bool TableLayout::takes_focus(std::size_t item) const {
  const bool has_cards = item + 1 < items_.size() && items_[item + 1].spot.is(Part::card);
  return !items_[item].spot.is(Part::deck) || !has_cards;
}

Spot TableLayout::neighbour(const Spot& from, QPoint way) const {
  const QRect here = rect_of(from);
  if (here.isEmpty()) {
    return items_.empty() ? Spot() : items_.front().spot;
  }
  Spot best = from;
  int least = std::numeric_limits<int>::max();
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const Item& item = items_[index];
    // Only a step sideways leads from the rules to the stock, or back.
    const bool crosses = item.spot.is(Part::stock_card) != from.is(Part::stock_card);
    if (!takes_focus(index) || (crosses && way.x() == 0)) {
      continue;
    }
    const std::optional<int> cost = cost_of_step(here, shown(item.rect), way);
    if (cost && *cost < least) {
      least = *cost;
      best = item.spot;
    }
  }
  return best;
}

QRect TableLayout::menu_button_of(const QRect& heading) {
  return {heading.right() - 21, heading.top() + 4, 18, 18};
}

QRect TableLayout::switch_of(const QRect& heading) {
  return {heading.right() - 48, heading.top() + 6, 24, 14};
}

QRect TableLayout::flip_button_of(const QRect& card) {
  const int top = card.width() > card.height() ? 3 : card.height() * picture_end_percent / 100 - 20;
  return {card.right() - 22, card.top() + top, 18, 18};
}

QRect TableLayout::arguments_of(const QRect& card) {
  return {card.left() + 4, card.top() + card.height() * picture_end_percent / 100 - 18, 30, 16};
}

QRect TableLayout::mark_of(const QRect& card) {
  return {card.left(), card.bottom() - 9, card.width(), 16};
}

}  // namespace elsewhen::ide
