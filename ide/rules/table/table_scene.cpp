#include "table_scene.h"

#include <algorithm>

#include <QObject>
#include <QStringList>

#include "ide/text.h"

#include "decks/card_uses.h"
#include "decks/rule_words.h"

namespace elsewhen::ide {
namespace {

using Part = Spot::Part;

}  // namespace

CardRuns card_runs_in(const TurnRecord& turn) {
  // A turn has many effects of few cards, and names are far quicker to match than to sort.
  std::vector<std::pair<const Effect*, int>> counts;
  for (const Effect& effect : turn.effects) {
    const auto known = std::ranges::find_if(counts, [&effect](const auto& count) {
      return count.first->card == effect.card && count.first->rule == effect.rule;
    });
    if (known == counts.end()) {
      counts.emplace_back(&effect, 1);
    } else {
      ++known->second;
    }
  }
  CardRuns runs;
  for (const auto& [effect, count] : counts) {
    runs[{effect->rule, effect->card}] = count;
  }
  return runs;
}

void TableScene::arrange(QSize size, const Text& kept) {
  std::vector<const Card*> stock;
  RuleList on_table;
  listed.clear();
  if (game) {
    for (std::size_t index = 0; index < rules.size(); ++index) {
      if (const RuleEntry& rule = rules[index]; rule.name == kept || matches(*game, rule, filter)) {
        listed.push_back(index);
        on_table.push_back(rule);
      }
    }
    for (const Card& card : game->cards) {
      if (matches(*game, card, search)) {
        stock.push_back(&card);
      }
    }
  }
  layout.arrange(on_table, stock, size);
}

Spot TableScene::find(const Text& rule, const Text& card) const {
  Spot alike;
  for (const auto& [spot, rect] : layout.items()) {
    if (spot.rule != rule ||
        (card.empty() ? !spot.is(Part::rule) : card_name(spot.card) != card_name(card))) {
      continue;
    }
    if (spot.card == card || full_name(*game, spot.kind, spot.card) == card) {
      return spot;
    }
    alike = alike.is(Part::none) ? spot : alike;
  }
  return alike;
}

int TableScene::runs_of(const Text& rule, const Text& action) const {
  if (!game) {
    return 0;
  }
  const auto found = runs.find({rule, full_name(*game, CardKind::action, action)});
  return found == runs.end() ? 0 : found->second;
}

bool TableScene::is_on_arguments(const Spot& spot, QPoint point) const {
  const Card* card = spot.is(Part::card) ? game->card(spot.kind, spot.card) : nullptr;
  return card != nullptr && !card->parameters.empty() &&
         TableLayout::arguments_of(layout.rect_of(spot)).contains(point);
}

QString TableScene::tooltip_at(QPoint point) const {
  const Spot spot = layout.spot_at(point);
  if (is_on_arguments(spot, point)) {
    return QObject::tr("Change the arguments (F2)");
  }
  if (spot.has_face()) {
    const Card* card = game->card(spot.kind, spot.card);
    return QObject::tr("%1 · %2\n%3\nDouble-click to flip it for its code.")
        .arg(to_qt(spot.card), to_qt(kind_name(spot.kind)),
             card == nullptr ? QString()
                             : to_qt(fill_in(card->description, arguments_of(*card, spot.card))));
  }
  if (spot.is(Part::deck)) {
    const QStringList meanings{
        QObject::tr("Triggers: any one wakes the rule. With none, it always wakes."),
        QObject::tr("Prereqs: all must be true."), QObject::tr("Actions: they run in order.")};
    return meanings.at(static_cast<int>(spot.kind));
  }
  if (!spot.is(Part::rule)) {
    return {};
  }
  if (TableLayout::switch_of(layout.rect_of(spot)).contains(point)) {
    return QObject::tr("Switch the rule on or off (Space)");
  }
  const RuleEntry& rule = *find_rule(rules, spot.rule);
  const QString details = rule_details(*game, rule);
  return QObject::tr("%1\n%2 · priority %3\n%4Drag to reorder. Double-click to edit.")
      .arg(to_qt(rule.name), rule_summary(*game, rule), to_qt(to_string(rule.priority)),
           details.isEmpty() ? details : details + '\n');
}

}  // namespace elsewhen::ide
