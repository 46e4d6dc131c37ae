#include "verdict_text.h"

#include <algorithm>

#include <QObject>

#include "elsewhen/price.h"
#include "elsewhen/standings.h"

#include "ide/text.h"

#include "entity_text.h"

namespace elsewhen::ide {

QString title_of(const Frame& frame, const LegalMove& move) {
  const Decision& decision = move.decision;
  return to_qt(decision.choice.is_nil() ? frame.game->look.move(decision.move).title
                                        : move.notation);
}

QString unit_of(const Frame& frame, const Charge& charge) {
  return to_qt(in_units({charge}, frame.game->look).front().resource);
}

QString price_of(const Frame& frame, const Cost& cost) {
  return cost.empty() ? QString()
                      : to_qt(describe(in_units(cost, frame.game->look),
                                       player_to_move(*frame.world).value_or(EntityId())));
}

QString with_price(const Frame& frame, const QString& title, const Cost& cost) {
  return cost.empty() ? title : QString("%1 · %2").arg(title, price_of(frame, cost));
}

QString why_not(const Frame& frame, const Verdict& verdict) {
  if (verdict.decision) {
    return {};
  }
  const auto lacking = std::ranges::find_if_not(verdict.cost, &Charge::is_affordable);
  if (verdict.prereq == forbidden_by_cost && lacking != verdict.cost.end()) {
    Charge at_hand = *lacking;
    at_hand.amount = lacking->available;
    return QObject::tr("Costs %1, with only %2 %3 to spend")
        .arg(price_of(frame, verdict.cost), to_qt(to_label(at_hand.amount)),
             unit_of(frame, at_hand));
  }
  const Card* prereq = frame.game->card(CardKind::prereq, verdict.prereq);
  if (prereq == nullptr || prereq->description.empty()) {
    return capitalised(to_qt(verdict.reason));
  }
  const bool has_arguments = !prereq->parameters.empty();
  return QObject::tr("Forbidden by “%1”:\n%2")
      .arg(to_qt(frame.game->look.card(verdict.prereq).title),
           to_qt(has_arguments
                     ? fill_in(prereq->description, read_card_use(verdict.prereq.view()).arguments)
                     : prereq->description));
}

}  // namespace elsewhen::ide
