#include "rule_fields.h"

#include <map>

#include <QRegularExpression>
#include <QStringList>

#include "ide/text.h"

#include "rule_list.h"

namespace elsewhen::ide {
namespace {

Value one_or_list(const std::vector<Text>& names) {
  return names.size() == 1 ? Value(names.front()) : name_list(names);
}

}  // namespace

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

QString field_text(const Value& stat) {
  if (stat.is(ValueType::entity)) {
    return "name: " + to_qt(stat.view());
  }
  if (!stat.is(ValueType::map)) {
    return join_names(names_of(stat));
  }
  QStringList parts;
  for (const auto& [key, value] : stat.as_map()) {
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
