#include "elsewhen/explain.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/steps.h"

#include "reenactment.h"

namespace elsewhen {
namespace {

void require_ever_existed(Match& match, const Moment& at, const EntityId& entity) {
  if (match.history().last_change(at, entity, keys::kind)) {
    return;
  }
  const World& world = match.world_at(at);
  std::vector<std::string> known;
  for (const Text* kind : {&kinds::world, &kinds::character, &kinds::thing, &kinds::place}) {
    for (const EntityId& other : world.all(*kind)) {
      known.push_back(other.str());
    }
  }
  throw unknown_name("entity", entity.str(), known);
}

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

std::string in_words(const Hearing& hearing, const World& world, const Rulebook& rulebook) {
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

std::string why_never_heard(const World& before, const Text& rule, const EntityId& subject) {
  const EntityId entity = rule_entity(rule);
  const Value& when = before.get(entity, keys::when);
  const auto waits_for = [&when](const Text& event) {
    return when == Value(event) ||
           (when.is(ValueType::list) && std::ranges::count(when.as_list(), Value(event)) > 0);
  };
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
  return each_turn
             ? fmt::format(
                   "it had no chance on {} by this tick: the rule comes later in the turn, or "
                   "by its go that was no longer one of its subjects",
                   subject.view())
             : fmt::format("it waits for {}, and no such event happened to {}", to_string(when),
                           subject.view());
}

}  // namespace

std::optional<Provenance> explain_stat(Match& match, const Moment& at, const EntityId& entity,
                                       const Key& key) {
  const std::optional<Time> time = match.history().last_change(at, entity, key);
  if (!time) {
    require_ever_existed(match, at, entity);
    return std::nullopt;
  }
  const TurnRecord record = match.history().turn(at.branch, time->turn);
  Provenance provenance{.moment = {at.branch, time->turn, time->tick},
                        .change = record.change_at(time->tick)};
  for (std::size_t effect = provenance.change.effect; effect != 0;
       effect = provenance.effects.back().parent) {
    provenance.effects.push_back(record.effects.at(effect - 1));
  }
  provenance.move_number = record.move_of(provenance.change.effect);
  provenance.move = record.moves.at(provenance.move_number - 1);
  return provenance;
}

RuleExplanation explain_rule(Match& match, const Moment& at, const Text& rule,
                             const EntityId& subject) {
  require_rule(match.world_at(at), rule);
  require_ever_existed(match, at, subject);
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
      explanation.reasons.push_back(in_words(hearing, world, *match.shelf().of(world)));
    }
  };
  const Witness witness{.rule_heard = note};
  Sitting sitting(match.shelf(), journal, &witness);
  Reenactment reenactment(sitting);

  const TurnRecord source = cut_before_step(history.turn(at.branch, at.turn), at.tick);
  for (std::size_t index = 0; index < source.moves.size(); ++index) {
    reenactment.follow(source, index);
  }
  if (explanation.hearings.empty()) {
    explanation.reasons.push_back(why_never_heard(before, rule, subject));
  }
  return explanation;
}

}  // namespace elsewhen
