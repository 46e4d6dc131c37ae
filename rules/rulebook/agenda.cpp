#include "agenda.h"

#include <algorithm>
#include <limits>

#include "elsewhen/stats.h"

#include "require_card.h"
#include "values/names.h"

namespace elsewhen {
namespace {

using RulesByEvent = std::vector<std::pair<Text, std::vector<const Rule*>>>;

void enlist(RulesByEvent& table, const Text& event, const Rule& rule) {
  const auto entry = std::ranges::find(table, event, &RulesByEvent::value_type::first);
  if (entry == table.end()) {
    table.push_back({event, {&rule}});
  } else if (entry->second.back() != &rule) {
    entry->second.push_back(&rule);
  }
}

/// The step after which a prereq is asked, or the number of steps if it waits for them all.
std::size_t step_that_asks(const MoveForm& form, const Text& prereq) {
  const auto step = std::ranges::find_if(form.steps, [&prereq](const MoveStep& each) {
    return std::ranges::count(each.prereqs, prereq) > 0;
  });
  if (step != form.steps.end()) {
    return static_cast<std::size_t>(step - form.steps.begin());
  }
  // An edit may have given it other arguments.
  const auto alike = std::ranges::find_if(form.steps, [&prereq](const MoveStep& each) {
    return std::ranges::count(each.prereqs, card_name(prereq), card_name) > 0;
  });
  return static_cast<std::size_t>(alike - form.steps.begin());
}

/// `names` are the rule's prereqs as its deck writes them.
void sort_prereqs_by_step(Rule& rule, const std::vector<Text>& names) {
  const std::vector<MoveStep>& steps = rule.form->steps;
  rule.prereqs_after.resize(steps.size() + 1);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t first = step_that_asks(*rule.form, names[i]);
    rule.prereqs_after[first].push_back(rule.prereqs[i]);
    for (std::size_t later = first + 1; later < steps.size(); ++later) {
      if (std::ranges::count(steps[later].prereqs, names[i]) > 0) {
        rule.prereqs_after[later].push_back(rule.prereqs[i]);
      }
    }
  }
}

bool has_cost(const MoveForm& form) {
  return form.cost || !form.fixed_cost.is_nil() ||
         std::ranges::any_of(form.steps, [](const MoveStep& step) { return step.cost != nullptr; });
}

}  // namespace

const Card* Agenda::card_for(const Rulebook& rulebook, CardKind kind, const Text& use) {
  const Card& card = require_card(rulebook, kind, use);
  return card.parameters.empty()
             ? &card
             : &cards_with_arguments_.emplace_back(with_arguments(card, read_card_use(use.view())));
}

void Agenda::read_stats(Rule& rule, const World& world, const EntityId& entity,
                        const Rulebook& rulebook) {
  const auto number = [&](const Key& key, double otherwise) {
    const Value& value = world.get(entity, key);
    return value.is_nil() ? otherwise : value.as_real();
  };
  const auto deck = [&](const Key& key, CardKind kind) {
    std::vector<const Card*> cards;
    for (const Text& name : names_in(world.get(entity, key))) {
      cards.push_back(card_for(rulebook, kind, name));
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
  if (const Value& watch = world.get(entity, keys::watch); !watch.is_nil()) {
    rule.watched.emplace(rule.name, watch, rule.when);
  }
  rule.triggers = deck(keys::triggers, CardKind::trigger);
  rule.prereqs = deck(keys::prereqs, CardKind::prereq);
  rule.actions = deck(keys::actions, CardKind::action);

  for (const MoveStep& step : rule.form->steps) {
    std::vector<const Card*>& cards = rule.explanations.emplace_back();
    for (const Text& name : step.explain) {
      cards.push_back(card_for(rulebook, CardKind::prereq, name));
    }
  }
  sort_prereqs_by_step(rule, names_in(world.get(entity, keys::prereqs)));
}

Agenda::Agenda(const World& world, const Rulebook& rulebook) {
  static const MoveForm plain_form;
  for (const EntityId& entity : world.of_kind(kinds::rule)) {
    Rule& rule = rules_.emplace_back(Rule{.name = entity.view().substr(rule_prefix.size())});
    const MoveForm* form = rulebook.find_move(rule.name);
    rule.form = form != nullptr ? form : &plain_form;
    rule.is_priced = has_cost(*rule.form);
    if (const auto found = rulebook.modifiers().find(rule.name);
        found != rulebook.modifiers().end()) {
      rule.modifier = &found->second;
    }
    try {
      read_stats(rule, world, entity, rulebook);
    } catch (const Error& flaw) {
      rule.flaw = flaw.at(entity.str());
    }
  }
  std::ranges::stable_sort(rules_, {},
                           [](const Rule& rule) { return std::pair(-rule.priority, rule.order); });

  for (const Rule& rule : rules_) {
    if (!rule.enabled) {
      continue;
    }
    if (rule.watched) {
      watchers_.push_back(&rule);
    }
    for (const Text& event : rule.when) {
      enlist(by_event_, event, rule);
      if (event.view().starts_with(events::before)) {
        enlist(before_event_, event.view().substr(events::before.size()), rule);
      }
    }
  }
  has_timed_rules_ = !woken_by(events::each_turn).empty() ||
                     !woken_by(events::turn_start).empty() || !woken_by(events::turn_end).empty();
}

const std::vector<const Rule*>& Agenda::woken_before(const Text& event) const {
  const auto entry = std::ranges::find(before_event_, event, &RulesByEvent::value_type::first);
  return entry == before_event_.end() ? none_ : entry->second;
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
