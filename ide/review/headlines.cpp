#include "headlines.h"

#include <QObject>

#include "elsewhen/cost.h"
#include "elsewhen/price.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

#include "outline.h"
#include "wording.h"

namespace elsewhen::ide {
namespace {

/// So that "Fortify: Lamp" counts as "Fortify Lamp".
QString bare_words(QString sentence) {
  return sentence.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); }).toLower();
}

/// What the engine took in that effect. Empty if it is no payment.
Cost paid_in(const TurnRecord& record, std::size_t number) {
  const Effect& effect = record.effects.at(number - 1);
  if (effect.card != Text("pay") || !effect.source.empty() || !effect.event.empty()) {
    return {};
  }
  Cost cost;
  const TickSpan ticks = ticks_of(record, number);
  for (const Change& change : std::span(record.changes).subspan(ticks.before, ticks.size())) {
    const auto both_are = [&change](const auto& test) {
      return test(change.old_value) && test(change.new_value);
    };
    const auto is_whole = [](const Value& value) { return value.is(ValueType::integer); };
    if (!both_are(
            [&](const Value& value) { return is_whole(value) || value.is(ValueType::real); })) {
      return {};
    }
    const Value amount = both_are(is_whole)
                             ? Value(change.old_value.as_integer() - change.new_value.as_integer())
                             : Value(change.old_value.as_real() - change.new_value.as_real());
    cost.push_back({change.entity, change.key, amount, change.old_value});
  }
  return cost;
}

Headline of_decision(const Look& look, const World& world, const TurnRecord& record,
                     std::size_t number) {
  const Move& move = record.moves[number - 1];
  Headline headline{to_qt(look.decision(world, record, number))};
  const std::size_t first = number > 1 ? record.moves[number - 2].last_effect + 1 : 1;
  for (std::size_t effect = first; effect <= move.last_effect && headline.echo == 0; ++effect) {
    if (!record.effects[effect - 1].event.empty()) {
      continue;
    }
    if (const Cost cost = effect == first ? paid_in(record, effect) : Cost(); !cost.empty()) {
      headline.payment = effect;
      headline.price = to_qt(describe(in_units(cost, look), move.player.value_or(world_entity)));
    } else if (bare_words(quick_sentence(look, world, record, effect)) ==
               bare_words(headline.sentence)) {
      headline.echo = effect;
    }
  }
  return headline;
}

}  // namespace

std::vector<Headline> headlines_of(const Look& look, const World& world, const TurnRecord& record) {
  constexpr std::size_t most_moves = 500;  // More would hold up a frame.
  bool has_sentences = false;
  for (std::size_t index = 0;
       index < record.moves.size() && !has_sentences && record.moves.size() <= most_moves;
       ++index) {
    const Move& move = record.moves[index];
    has_sentences =
        move.kind == MoveKind::decision && look.decision(world, record, index + 1) != move.notation;
  }
  std::vector<Headline> headlines;
  bool has_decided = false;
  for (std::size_t index = 0; has_sentences && index < record.moves.size(); ++index) {
    const Move& move = record.moves[index];
    if (move.kind == MoveKind::decision) {
      has_decided = true;
      headlines.push_back(of_decision(look, world, record, index + 1));
    } else if (move.kind == MoveKind::world && (!has_decided || move.turn_over)) {
      headlines.push_back(
          {has_decided ? QObject::tr("After the turn") : QObject::tr("The turn begins")});
    } else {
      headlines.push_back({deed_of(move)});
    }
  }
  return headlines;
}

}  // namespace elsewhen::ide
