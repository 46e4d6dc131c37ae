#include "headlines.h"

#include <QObject>

#include "elsewhen/cost.h"
#include "elsewhen/engine_cards.h"
#include "elsewhen/price.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

#include "effect_changes.h"
#include "effect_words.h"
#include "record_words.h"

namespace elsewhen::ide {
namespace {

/// So that "Fortify: Lamp" counts as "Fortify Lamp".
QString bare_words(QString sentence) {
  return sentence.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); }).toLower();
}

/// By how much a number fell. Nil unless it was one before and after.
Value amount_taken(const Change& change) {
  const Value& before = change.old_value;
  const Value& after = change.new_value;
  if (before.is(ValueType::integer) && after.is(ValueType::integer)) {
    return before.as_integer() - after.as_integer();
  }
  return before.is_number() && after.is_number() ? Value(before.as_real() - after.as_real()) : nil;
}

/// What the engine took in that effect. Empty if it is no payment.
Cost paid_in(const TurnRecord& record, std::size_t number) {
  const Effect& effect = record.effects.at(number - 1);
  if (effect.card != engine_cards::pay || !effect.source.empty() || !effect.event.empty()) {
    return {};
  }
  Cost cost;
  for (const Change& change : changes_of(record, number)) {
    const Value amount = amount_taken(change);
    if (amount.is_nil()) {
      return {};
    }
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

/// Whether the game has a sentence for any of the turn's decisions.
bool has_sentences(const Look& look, const World& world, const TurnRecord& record) {
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    const Move& move = record.moves[index];
    if (move.kind == MoveKind::decision &&
        look.decision(world, record, index + 1) != move.notation) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<Headline> headlines_of(const Look& look, const World& world, const TurnRecord& record) {
  constexpr std::size_t most_moves = 500;  // More would hold up a frame.
  if (record.moves.size() > most_moves || !has_sentences(look, world, record)) {
    return {};
  }
  std::vector<Headline> headlines;
  bool has_decided = false;
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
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
