#include "elsewhen/saved_decks.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "elsewhen/stats.h"

#include "data/json_file.h"
#include "rulebook/require_card.h"
#include "rulebook/selector.h"
#include "rulebook/watch.h"
#include "values/names.h"

namespace elsewhen {
namespace {

using Rules = std::vector<RuleDeclaration>;

const RuleDeclaration* find_rule(const Rules& rules, const Text& name) {
  const auto found = std::ranges::find(rules, name, &RuleDeclaration::name);
  return found == rules.end() ? nullptr : &*found;
}

std::int64_t whole_priority(const Value& value) {
  constexpr double largest = 1e15;
  if (value.is(ValueType::real) && std::abs(value.as_real()) < largest &&
      std::trunc(value.as_real()) == value.as_real()) {
    return std::llround(value.as_real());
  }
  return value.is_nil() ? 0 : value.as_integer();
}

/// Rules with their `order`, which may be any number or none, on their way into a sequence.
class RuleSorter {
public:
  void add(RuleDeclaration rule, const Value& order) {
    rules_.emplace_back(order.is_nil() ? std::numeric_limits<double>::max() : order.as_real(),
                        std::move(rule));
  }

  Rules sequence() && {
    std::ranges::stable_sort(rules_, {}, [](const auto& entry) { return entry.first; });
    Rules rules;
    for (auto& entry : rules_) {
      rules.push_back(std::move(entry.second));
    }
    return rules;
  }

private:
  std::vector<std::pair<double, RuleDeclaration>> rules_;
};

Rules rules_in(const World& world) {
  RuleSorter sorter;
  for (const EntityId& entity : world.of_kind(kinds::rule)) {
    const auto stat = [&](const Key& key) -> const Value& { return world.get(entity, key); };
    try {
      sorter.add(
          {.name = entity.view().substr(rule_prefix.size()),
           .on = stat(keys::on),
           .when = names_in(stat(keys::when).is_nil() ? events::each_turn : stat(keys::when)),
           .priority = whole_priority(stat(keys::priority)),
           .triggers = names_in(stat(keys::triggers)),
           .prereqs = names_in(stat(keys::prereqs)),
           .actions = names_in(stat(keys::actions)),
           .enabled = stat(keys::enabled) != Value(false),
           .watch = stat(keys::watch)},
          stat(keys::order));
    } catch (const Error& error) {
      throw error.at(entity.str());
    }
  }
  return std::move(sorter).sequence();
}

/// Puts one of `neighbours` among the rules, just after the nearest that precedes it there.
void insert_in_place(Rules& rules, const Rules& neighbours, const RuleDeclaration& rule) {
  auto position = rules.begin();
  for (const RuleDeclaration& other : neighbours) {
    if (other.name == rule.name) {
      break;
    }
    const auto found = std::ranges::find(rules, other.name, &RuleDeclaration::name);
    position = found == rules.end() ? position : found + 1;
  }
  rules.insert(position, rule);
}

RuleDeclaration rule_in(const Field& field, const Rulebook& rulebook) {
  field.allow(
      {"on", "when", "priority", "order", "enabled", "triggers", "prereqs", "actions", "watch"});
  const auto deck = [&](const Key& key, CardKind kind) {
    std::vector<Text> names;
    for (const Field& card : field.at(key).items()) {
      names.emplace_back(card.text());
      field.at(key).checking([&] { require_card(rulebook, kind, names.back()); });
    }
    return names;
  };
  RuleDeclaration rule{.name = to_label(field.key()),
                       .on = field.at(keys::on).value(),
                       .triggers = deck(keys::triggers, CardKind::trigger),
                       .prereqs = deck(keys::prereqs, CardKind::prereq),
                       .actions = deck(keys::actions, CardKind::action),
                       .watch = field.at(keys::watch).value()};
  if (rule.name.empty()) {
    field.blame({ErrorKind::bad_input, "a rule needs a name"});
  }
  field.at(keys::on).checking([&rule] { return Selector(rule.on); });
  if (const Field when = field.at(keys::when); when.is_given()) {
    rule.when = when.checking([&when] { return names_in(when.value()); });
  } else if (rulebook.find_move(rule.name) != nullptr) {
    rule.when = {events::move};
  } else if (rulebook.modifiers().contains(rule.name)) {
    rule.when = {events::modifier};
  }
  if (!rule.watch.is_nil()) {
    field.at(keys::watch).checking([&rule] { return Watched(rule.name, rule.watch, rule.when); });
  }
  if (const Field priority = field.at(keys::priority); priority.is_given()) {
    rule.priority = priority.integer();
  }
  if (const Field enabled = field.at(keys::enabled); enabled.is_given()) {
    rule.enabled = enabled.truth();
  }
  return rule;
}

/// Takes each part of the rule from `next` where that differs from `previous`.
void overrule(RuleDeclaration& rule, const RuleDeclaration& previous, const RuleDeclaration& next) {
  const auto take = [&](auto part) {
    if (previous.*part != next.*part) {
      rule.*part = next.*part;
    }
  };
  take(&RuleDeclaration::on);
  take(&RuleDeclaration::when);
  take(&RuleDeclaration::priority);
  take(&RuleDeclaration::triggers);
  take(&RuleDeclaration::prereqs);
  take(&RuleDeclaration::actions);
  take(&RuleDeclaration::enabled);
  take(&RuleDeclaration::watch);
}

std::vector<Text> names_also_in(const Rules& others, const Rules& rules) {
  std::vector<Text> names;
  for (const RuleDeclaration& rule : rules) {
    if (find_rule(others, rule.name) != nullptr) {
      names.push_back(rule.name);
    }
  }
  return names;
}

}  // namespace

std::string write_decks(const World& world, const std::vector<Text>& in_code) {
  const Rules rules = rules_in(world);
  std::vector<std::string> entries;
  for (const RuleDeclaration& rule : rules) {
    std::vector<std::string> fields;
    for (const auto& [key, value] : rule_stats(rule, std::ssize(entries) + 1)) {
      if (!value.is_nil()) {
        fields.push_back(json_member(key, spaced_json(value)));
      }
    }
    entries.push_back(json_member(rule.name, json_object(fields, 2)));
  }
  Value::List deleted;
  for (const Text& name : in_code) {
    if (find_rule(rules, name) == nullptr) {
      deleted.emplace_back(name);
    }
  }
  const std::vector<std::string> sections{
      json_member("rules", json_object(entries, 1)),
      json_member("deleted", spaced_json(Value::list(std::move(deleted))))};
  return json_object(sections, 0) + "\n";
}

Rules read_decks(std::string_view text, const Rulebook& rulebook) {
  const JsonFile file(decks_file, text);
  file.root().allow({"rules", "deleted"});
  RuleSorter sorter;
  for (const Field& field : file.root().at("rules").entries()) {
    const RuleDeclaration rule = rule_in(field, rulebook);
    const Field order = field.at(keys::order);
    order.checking([&] { sorter.add(rule, order.value()); });
  }
  Rules rules = std::move(sorter).sequence();
  for (const RuleDeclaration& rule : rulebook.rules()) {
    if (find_rule(rules, rule.name) == nullptr) {
      insert_in_place(rules, rulebook.rules(), rule);
    }
  }
  for (const Field& deleted : file.root().at("deleted").items()) {
    const Text name = deleted.text();
    std::erase_if(rules, [&name](const RuleDeclaration& rule) { return rule.name == name; });
  }
  return rules;
}

Rules carry_over(const World& world, const Rulebook& previous, const Rulebook& next) {
  Rules rules = rules_in(world);
  std::erase_if(rules, [&](const RuleDeclaration& rule) {
    return find_rule(previous.rules(), rule.name) != nullptr &&
           find_rule(next.rules(), rule.name) == nullptr;
  });
  for (const RuleDeclaration& rule : next.rules()) {
    const RuleDeclaration* before = find_rule(previous.rules(), rule.name);
    const auto live = std::ranges::find(rules, rule.name, &RuleDeclaration::name);
    if (live == rules.end()) {
      if (before == nullptr || *before != rule) {
        insert_in_place(rules, next.rules(), rule);
      }
    } else if (before == nullptr) {
      *live = rule;
    } else {
      overrule(*live, *before, rule);
    }
  }
  if (names_also_in(next.rules(), previous.rules()) !=
      names_also_in(previous.rules(), next.rules())) {
    std::ranges::stable_sort(rules, {}, [&next](const RuleDeclaration& rule) {
      return std::ranges::find(next.rules(), rule.name, &RuleDeclaration::name);
    });
  }
  for (const RuleDeclaration& rule : rules) {
    try {
      require_cards(next, rule);
    } catch (const Error& error) {
      throw Error(error.kind(), "in the new version " + error.cause(),
                  {rule_entity(rule.name).str(), "Take that card out of the rule first."});
    }
  }
  return rules;
}

}  // namespace elsewhen
