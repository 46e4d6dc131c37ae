#include "rule_list.h"

#include <algorithm>
#include <limits>

#include "elsewhen/rulebook.h"
#include "elsewhen/stats.h"

namespace elsewhen::ide {
namespace {

Value number_or(const Value& value, const Value& otherwise) {
  return value.is_number() ? value : otherwise;
}

}  // namespace

bool RuleEntry::is_move() const {
  return std::ranges::count(when, events::move) > 0;
}

bool RuleEntry::is_modifier() const {
  return std::ranges::count(when, events::modifier) > 0;
}

bool RuleEntry::is_facade() const {
  return std::ranges::count(when, events::view) > 0;
}

Key deck_key(CardKind kind) {
  if (kind == CardKind::trigger) {
    return keys::triggers;
  }
  return kind == CardKind::prereq ? keys::prereqs : keys::actions;
}

RuleList read_rules(const World& world) {
  RuleList rules;
  for (const EntityId& entity : world.all(kinds::rule)) {
    if (!entity.view().starts_with(rule_prefix)) {
      continue;
    }
    const Value& when = world.get(entity, keys::when);
    RuleEntry rule{.name = entity.view().substr(rule_prefix.size()),
                   .on = world.get(entity, keys::on),
                   .when = when.is_nil() ? std::vector{events::each_turn} : names_of(when),
                   .priority = number_or(world.get(entity, keys::priority), 0),
                   .order = number_or(world.get(entity, keys::order), nil),
                   .enabled = world.get(entity, keys::enabled) != Value(false),
                   .watch = world.get(entity, keys::watch)};
    for (const CardKind kind : deck_kinds) {
      rule.decks.at(static_cast<std::size_t>(kind)) = names_of(world.get(entity, deck_key(kind)));
    }
    rules.push_back(std::move(rule));
  }
  std::ranges::stable_sort(rules, {}, [](const RuleEntry& rule) {
    return std::pair(-rule.priority.as_real(),
                     number_or(rule.order, std::numeric_limits<double>::max()).as_real());
  });
  return rules;
}

const RuleEntry* find_rule(const RuleList& rules, const Text& name) {
  const auto found = std::ranges::find(rules, name, &RuleEntry::name);
  return found == rules.end() ? nullptr : &*found;
}

std::vector<Text> names_of(const Value& value) {
  std::vector<Text> names;
  if (value.is(ValueType::list)) {
    for (const Value& item : value.as_list()) {
      names.emplace_back(to_label(item));
    }
  } else if (!value.is_nil()) {
    names.emplace_back(to_label(value));
  }
  return names;
}

Value name_list(const std::vector<Text>& names) {
  return Value::list({names.begin(), names.end()});
}

}  // namespace elsewhen::ide
