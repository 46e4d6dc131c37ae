
#include <algorithm>

#include <fmt/format.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/explain.h"
#include "elsewhen/stats.h"
#include "elsewhen/steps.h"

#include "explain_facade.h"
#include "explain_modifier.h"
#include "explain_stat.h"
#include "replay/reenactment.h"

namespace elsewhen {
namespace {

void require_rule(const World& world, const Text& rule) {
  if (!world.is(rule_entity(rule), kinds::rule)) {
    std::vector<std::string> known;
    for (const EntityId& other : world.all(kinds::rule)) {
      known.push_back(other.str().substr(std::min(rule_prefix.size(), other.view().size())));
    }
    throw unknown_name("rule", rule.str(), known);
  }
}

std::string card_in_words(const Rulebook& rulebook, CardKind kind, const Text& name) {
  std::string words = fmt::format("the {} '{}'", kind_name(kind), name.view());
  if (const Card* card = rulebook.find_card(kind, name)) {
    words += fmt::format(" (\"{}\"{}{})",
                         fill_in(card->description, read_card_use(name.view()).arguments),
                         card->source.empty() ? "" : ", ", card->source.view());
  }
  return words;
}

std::string hearing_in_words(const Hearing& hearing, const World& world, const Rulebook& rulebook) {
  const std::string occasion =
      hearing.event.empty() ? "" : fmt::format("on the event '{}', ", hearing.event.view());
  const std::string woken =
      hearing.card.empty()
          ? ""
          : card_in_words(rulebook, CardKind::trigger, hearing.card) + " woke it and ";
  switch (hearing.outcome) {
    case Hearing::Outcome::no_trigger:
      return fmt::format("{}none of its triggers {} was true", occasion,
                         to_string(world.get(rule_entity(hearing.rule), keys::triggers)));
    case Hearing::Outcome::prereq_failed:
      return occasion + card_in_words(rulebook, CardKind::prereq, hearing.card) + " was not true";
    case Hearing::Outcome::changed_nothing:
      return occasion + woken + "its actions ran, but changed nothing";
    case Hearing::Outcome::fired:
      break;
  }
  return occasion + woken + "it fired";
}

bool is_woken_by(const World& world, const Text& rule, const Value& event) {
  const Value& when = world.get(rule_entity(rule), keys::when);
  return when == event ||
         (when.is(ValueType::list) && std::ranges::count(when.as_list(), event) > 0);
}

std::string awaited(const Value& when) {
  std::vector<std::string> names;
  for (const Value& event : when.is(ValueType::list) ? when.as_list() : Value::List{when}) {
    names.push_back(fmt::format("'{}'", to_label(event)));
  }
  return names.empty() ? "no event" : fmt::to_string(fmt::join(names, " or "));
}

/// The events that the rule waits for, and that another rule stopped on their way to the subject.
std::vector<std::string> cancellations(const World& world, const TurnRecord& record,
                                       const Text& rule, const EntityId& subject) {
  std::vector<std::string> reasons;
  for (const Change& change : record.changes) {
    const Effect& effect = record.effects.at(change.effect - 1);
    if (change.key == cancelled_key && effect.subject == subject && !change.new_value.is_nil() &&
        is_woken_by(world, rule, change.new_value)) {
      const std::string what = change.new_value == Value(events::move)
                                   ? fmt::format("a move of {}", subject.view())
                                   : fmt::format("the event '{}'", to_label(change.new_value));
      reasons.push_back(fmt::format("{} was cancelled by the rule '{}'{}{}", what,
                                    effect.rule.view(), effect.source.empty() ? "" : ", at ",
                                    effect.source.view()));
    }
  }
  return reasons;
}

std::string why_it_slept(const World& after, const Text& rule, const EntityId& subject) {
  const std::string watched = to_string(after.get(rule_entity(rule), keys::watch));
  if (after.get(subject, std::string(awake_prefix) + rule.str()).is_true()) {
    return fmt::format("it watches {}, and is awake on {} now, but its go is still to come",
                       watched, subject.view());
  }
  return fmt::format(
      "it slept: it watches {}, and none of that has changed since its last go on {}", watched,
      subject.view());
}

std::string why_never_heard(const World& before, const World& after, const Text& rule,
                            const EntityId& subject) {
  const EntityId entity = rule_entity(rule);
  const Value& when = before.get(entity, keys::when);
  const auto waits_for = [&](const Text& event) { return is_woken_by(before, rule, event); };
  if (!before.exists(entity)) {
    return "the rule did not exist when the turn began";
  }
  if (before.get(entity, keys::enabled) == Value(false)) {
    return "the rule is switched off";
  }
  if (waits_for(events::move)) {
    return fmt::format("it is a move, and {} did not make it", subject.view());
  }
  if (!before.exists(subject)) {
    return fmt::format("{} did not exist when the turn began", subject.view());
  }
  const bool each_turn = when.is_nil() || waits_for(events::each_turn) ||
                         waits_for(events::turn_start) || waits_for(events::turn_end);
  const Value& on = before.get(entity, keys::on);
  if (!is_subject(before, rule, subject) || (on.is_nil() && each_turn && subject != world_entity)) {
    return fmt::format("the rule is on {}, which {} is not",
                       on.is_nil() ? "the world" : to_string(on), subject.view());
  }
  if (each_turn && !before.get(entity, keys::watch).is_nil()) {
    return why_it_slept(after, rule, subject);
  }
  return each_turn
             ? fmt::format(
                   "it had no chance on {} by this tick: the rule comes later in the turn, or "
                   "by its go that was no longer one of its subjects",
                   subject.view())
             : fmt::format("it waits for {}, and no such event happened to {}", awaited(when),
                           subject.view());
}

/// Of a rule that fires: it listens while the turn is played again.
RuleExplanation explain_by_playing(Match& match, const Moment& at, const Text& rule,
                                   const EntityId& subject) {
  RuleExplanation explanation;
  if (at.turn == Turn(0)) {
    explanation.reasons.emplace_back("turn 0 is the set-up, in which no rule runs");
    return explanation;
  }

  const History& history = match.history();
  const World before = match.world_at(end_of_turn(history, at.branch, at.turn.previous()));
  World world = before;
  Journal journal(world, {.turn = at.turn.previous()});
  const auto note = [&](const Hearing& hearing) {
    if (hearing.rule == rule && hearing.subject == subject) {
      explanation.fired |= hearing.outcome == Hearing::Outcome::fired;
      explanation.hearings.push_back(hearing);
      explanation.reasons.push_back(hearing_in_words(hearing, world, *match.shelf().of(world)));
    }
  };
  const Witness witness{.rule_heard = note};
  Sitting sitting(
      match.shelf(), journal, [&at] { return at.branch; }, &witness);
  Reenactment reenactment(sitting);

  const TurnRecord source = cut_before_step(history.turn(at.branch, at.turn), at.tick);
  for (std::size_t index = 0; index < source.moves.size(); ++index) {
    reenactment.follow(source, index);
  }
  if (explanation.hearings.empty()) {
    explanation.reasons = cancellations(before, source, rule, subject);
  }
  if (explanation.reasons.empty()) {
    explanation.reasons.push_back(why_never_heard(before, world, rule, subject));
  }
  return explanation;
}

}  // namespace

RuleExplanation explain_rule(Match& match, const Moment& at, const Text& rule,
                             const EntityId& subject) {
  require_rule(match.world_at(at), rule);
  require_ever_existed(match, at, subject);
  if (is_woken_by(match.world_at(at), rule, events::modifier)) {
    const std::shared_ptr<const Rulebook> rules = match.rules_at(at);
    if (const auto found = rules->modifiers().find(rule); found != rules->modifiers().end()) {
      return explain_modifier(match, at, rule, found->second, subject);
    }
  }
  if (is_woken_by(match.world_at(at), rule, events::view)) {
    return explain_facade(match, at, rule, subject);
  }
  return explain_by_playing(match, at, rule, subject);
}

}  // namespace elsewhen
