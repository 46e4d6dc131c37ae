#include "rule_list.h"

#include <algorithm>
#include <limits>

#include <QRegularExpression>
#include <QStringList>

#include "elsewhen/rulebook.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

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

Value number_or(const Value& value, const Value& otherwise) {
  return value.is(ValueType::integer) || value.is(ValueType::real) ? value : otherwise;
}

Value one_or_list(const std::vector<Text>& names) {
  return names.size() == 1 ? Value(names.front()) : name_list(names);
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

QString join_names(const std::vector<Text>& names) {
  QStringList parts;
  for (const Text& name : names) {
    parts << to_qt(name);
  }
  return parts.join(", ");
}

std::vector<Text> split_names(const QString& text) {
  std::vector<Text> names;
  // A comma before a digit belongs to the name, as in the place "3,4".
  for (const QString& part : text.split(QRegularExpression(R"(,(?!\d))"))) {
    if (!part.trimmed().isEmpty()) {
      names.emplace_back(part.trimmed().toStdString());
    }
  }
  return names;
}

Value name_list(const std::vector<Text>& names) {
  return Value::list({names.begin(), names.end()});
}

QString subjects_text(const Value& on) {
  if (on.is(ValueType::entity)) {
    return "name: " + to_qt(on.view());
  }
  if (!on.is(ValueType::map)) {
    return join_names(names_of(on));
  }
  QStringList parts;
  for (const auto& [key, value] : on.as_map()) {
    const QString way = key.is(ValueType::integer) ? QString() : to_qt(to_label(key)) + ": ";
    for (const Text& name : names_of(value)) {
      parts << way + to_qt(name);
    }
  }
  return parts.join(", ");
}

Value parse_subjects(const QString& text) {
  const QRegularExpression marked(R"(^(name|members)\s*:\s*(.+)$)");
  std::vector<Text> types;
  std::map<std::string, std::vector<Text>> others;
  for (const Text& part : split_names(text)) {
    if (const auto found = marked.match(to_qt(part)); found.hasMatch()) {
      others[found.captured(1).toStdString()].emplace_back(found.captured(2).toStdString());
    } else {
      types.push_back(part);
    }
  }
  if (others.empty()) {
    return types.empty() ? nil : one_or_list(types);
  }
  Value::Map entries;
  for (const Text& type : types) {
    entries.emplace_back(std::ssize(entries) + 1, type);
  }
  for (const auto& [way, names] : others) {
    entries.emplace_back(way, one_or_list(names));
  }
  return Value::map(std::move(entries));
}

QString watch_text(const Value& watch) {
  return subjects_text(watch);
}

Value parse_watch(const QString& text) {
  const QRegularExpression marked(R"(^(within|layer)\s*[:=]\s*(.+)$)");
  Value::Map options;
  std::vector<Text> stats;
  for (const Text& part : split_names(text)) {
    const auto found = marked.match(to_qt(part));
    if (!found.hasMatch()) {
      stats.push_back(part);
      continue;
    }
    const Value way(found.captured(1).toStdString());
    bool is_number = false;
    const std::int64_t steps = found.captured(2).toLongLong(&is_number);
    std::erase_if(options, [&way](const auto& option) { return option.first == way; });
    options.emplace_back(way, is_number && found.captured(1) == "within"
                                  ? Value(steps)
                                  : Value(found.captured(2).toStdString()));
  }
  if (options.empty()) {
    return stats.empty() ? nil : name_list(stats);
  }
  std::int64_t number = 0;
  for (const Text& stat : stats) {
    options.emplace_back(++number, stat);
  }
  return Value::map(std::move(options));
}

}  // namespace elsewhen::ide
