#include "agenda.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

void read_stats(Rule& rule, const World& world, const EntityId& entity, const Rulebook& rulebook) {
  const auto number = [&](const Key& key, double otherwise) {
    const Value& value = world.get(entity, key);
    return value.is_nil() ? otherwise : value.as_real();
  };
  const auto deck = [&](const Key& key, CardKind kind) {
    std::vector<const Card*> cards;
    for (const Text& name : names_in(world.get(entity, key))) {
      cards.push_back(&require_card(rulebook, kind, name));
    }
    return cards;
  };
  const Value& when = world.get(entity, keys::when);
  rule.when = when.is_nil() ? std::vector{events::each_turn} : names_in(when);
  rule.on = Selector(world.get(entity, keys::on));
  rule.priority = number(keys::priority, 0);
  rule.order = number(keys::order, std::numeric_limits<double>::max());
  const Value& enabled = world.get(entity, keys::enabled);
  rule.enabled = enabled.is_nil() || enabled.as_boolean();
  rule.triggers = deck(keys::triggers, CardKind::trigger);
  rule.prereqs = deck(keys::prereqs, CardKind::prereq);
  rule.actions = deck(keys::actions, CardKind::action);
}

}  // namespace

const Card& require_card(const Rulebook& rulebook, CardKind kind, const Text& name) {
  if (const Card* card = rulebook.find_card(kind, name)) {
    return *card;
  }
  std::vector<std::string> known;
  for (const Card* card : rulebook.cards()) {
    if (card->kind == kind) {
      known.push_back(card->name.str());
    }
  }
  throw unknown_name(fmt::format("{} card", kind_name(kind)), name.str(), known);
}

void require_cards(const Rulebook& rulebook, const RuleDeclaration& rule) {
  for (const auto& [kind, deck] :
       {std::pair{CardKind::trigger, &rule.triggers}, std::pair{CardKind::prereq, &rule.prereqs},
        std::pair{CardKind::action, &rule.actions}}) {
    for (const Text& name : *deck) {
      require_card(rulebook, kind, name);
    }
  }
}

Agenda::Agenda(const World& world, const Rulebook& rulebook) {
  static const MoveForm plain_form;
  for (const EntityId& entity : world.all(kinds::rule)) {
    if (!entity.view().starts_with(rule_prefix)) {
      continue;  // Something whose `type` is "rule".
    }
    Rule& rule = rules_.emplace_back(Rule{.name = entity.view().substr(rule_prefix.size())});
    const MoveForm* form = rulebook.find_move(rule.name);
    rule.form = form != nullptr ? form : &plain_form;
    try {
      read_stats(rule, world, entity, rulebook);
    } catch (const Error& flaw) {
      rule.flaw.emplace(flaw.kind(), flaw.cause(), Error::Details{entity.str(), flaw.advice()});
    }
  }
  std::ranges::stable_sort(rules_, {},
                           [](const Rule& rule) { return std::pair(-rule.priority, rule.order); });

  for (const Rule& rule : rules_) {
    for (const Text& event : rule.when) {
      auto entry = std::ranges::find(by_event_, event, &decltype(by_event_)::value_type::first);
      auto& woken =
          entry != by_event_.end() ? entry->second : by_event_.emplace_back(event, none_).second;
      if (rule.enabled && (woken.empty() || woken.back() != &rule)) {
        woken.push_back(&rule);
      }
    }
  }
}

const std::vector<const Rule*>& Agenda::woken_by(const Text& event) const {
  for (const auto& [name, rules] : by_event_) {
    if (name == event) {
      return rules;
    }
  }
  return none_;
}

const Rule* Agenda::find(const Text& event, const Text& name) const {
  const std::vector<const Rule*>& rules = woken_by(event);
  const auto found = std::ranges::find(rules, name, &Rule::name);
  return found == rules.end() ? nullptr : *found;
}

void Agenda::validate() const {
  for (const Rule& rule : rules_) {
    if (rule.flaw) {
      throw Error(*rule.flaw);
    }
  }
}

}  // namespace elsewhen
