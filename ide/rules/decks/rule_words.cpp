#include "rule_words.h"

#include <algorithm>

#include <QObject>
#include <QStringList>

#include "ide/text.h"

#include "rule_fields.h"

namespace elsewhen::ide {
namespace {

bool is_before(const Text& event) {
  return event.view().starts_with(events::before);
}

QString occasion(const Text& event) {
  if (event == events::each_turn) {
    return QObject::tr("each turn");
  }
  if (event == events::move) {
    return QObject::tr("a move");
  }
  if (event == events::turn_start) {
    return QObject::tr("at turn start");
  }
  if (event == events::turn_end) {
    return QObject::tr("at turn end");
  }
  return is_before(event) ? to_qt(event) : QObject::tr("when %1").arg(to_qt(event));
}

QString occasions_of(const RuleEntry& rule) {
  QStringList occasions;
  for (const Text& event : rule.when) {
    occasions << occasion(event);
  }
  return occasions.isEmpty() ? QObject::tr("never") : occasions.join(", ");
}

QString subjects_of(const RuleEntry& rule) {
  if (!rule.on.is_nil()) {
    return field_text(rule.on);
  }
  if (rule.is_move()) {
    return QObject::tr("any player");
  }
  if (rule.is_facade()) {
    return QObject::tr("every viewer");
  }
  const bool has_own = !rule.is_modifier() && std::ranges::any_of(rule.when, [](const Text& event) {
    return event != events::each_turn && event != events::turn_start && event != events::turn_end;
  });
  return has_own ? QObject::tr("anything") : QObject::tr("world");
}

const MoveParts* outline_of(const GameInfo& game, const Text& rule) {
  const auto found = game.moves.find(rule);
  return found == game.moves.end() ? nullptr : &found->second;
}

/// Empty for a move that is free.
QString cost_of(const MoveParts& move) {
  QStringList amounts;
  if (move.fixed_cost.is(ValueType::map)) {
    for (const auto& [resource, amount] : move.fixed_cost.as_map()) {
      amounts << to_qt(to_label(amount)) + ' ' + to_qt(to_label(resource));
    }
  }
  if (amounts.empty()) {
    return move.cost_varies ? QObject::tr("has a cost") : QString();
  }
  return (move.cost_varies ? QObject::tr("costs at least %1") : QObject::tr("costs %1"))
      .arg(amounts.join(", "));
}

bool holds_all(const QStringList& texts, const QString& words) {
  const QString text = texts.join(' ');
  return std::ranges::all_of(words.split(' ', Qt::SkipEmptyParts), [&text](const QString& word) {
    return text.contains(word, Qt::CaseInsensitive);
  });
}

}  // namespace

QString rule_tag(const RuleEntry& rule) {
  if (rule.is_move()) {
    return QObject::tr("move");
  }
  if (rule.is_modifier()) {
    return QObject::tr("modifier");
  }
  if (rule.is_facade()) {
    return QObject::tr("facade");
  }
  if (!rule.watch.is_nil()) {
    return QObject::tr("sleeps");
  }
  return std::ranges::any_of(rule.when, is_before) ? QObject::tr("before") : QString();
}

QString rule_summary(const GameInfo& game, const RuleEntry& rule) {
  if (const auto modifier = game.modifiers.find(rule.name);
      rule.is_modifier() && modifier != game.modifiers.end()) {
    return QObject::tr("changes %1 · from %2").arg(to_qt(modifier->second.stat), subjects_of(rule));
  }
  if (const MoveParts* move = rule.is_move() ? outline_of(game, rule.name) : nullptr) {
    QStringList steps;
    for (const MoveParts::Step& step : move->steps) {
      steps << to_qt(step.name);
    }
    QStringList parts{QObject::tr("by %1").arg(subjects_of(rule)),
                      steps.empty() ? QString() : QObject::tr("picks %1").arg(steps.join(" → ")),
                      cost_of(*move)};
    parts.removeAll(QString());
    return parts.join(" · ");
  }
  if (rule.is_facade()) {
    return QObject::tr("changes the view of %1").arg(subjects_of(rule));
  }
  if (!rule.watch.is_nil()) {
    return QObject::tr("on %1 · watches %2").arg(subjects_of(rule), field_text(rule.watch));
  }
  return QObject::tr("on %1 · %2").arg(subjects_of(rule), occasions_of(rule));
}

QString rule_details(const GameInfo& game, const RuleEntry& rule) {
  if (rule.is_modifier()) {
    return QObject::tr("It writes nothing: it changes the effective value while a source applies.");
  }
  if (rule.is_facade()) {
    return QObject::tr("It records nothing: it turns a copy of the world into what a viewer sees.");
  }
  if (!rule.watch.is_nil()) {
    return QObject::tr("It runs %1, but sleeps through the turns until what it watches changes.")
        .arg(occasions_of(rule));
  }
  if (std::ranges::any_of(rule.when, is_before)) {
    return QObject::tr("It runs ahead of the event, and may alter or cancel it.");
  }
  QStringList lines;
  if (const MoveParts* move = rule.is_move() ? outline_of(game, rule.name) : nullptr) {
    for (const MoveParts::Step& step : move->steps) {
      lines << QString("%1. %2%3%4")
                   .arg(QString::number(lines.size() + 1), to_qt(step.name),
                        step.has_cost ? QObject::tr(" (adds to the cost)") : QString(),
                        step.text.empty() ? QString() : ": " + to_qt(step.text));
    }
  }
  return lines.join('\n');
}

Text step_that_asks(const GameInfo& game, const Text& rule, const Text& prereq) {
  const MoveParts* move = outline_of(game, rule);
  if (move == nullptr) {
    return {};
  }
  auto step = std::ranges::find_if(move->steps, [&prereq](const MoveParts::Step& each) {
    return std::ranges::count(each.prereqs, prereq) > 0;
  });
  if (step == move->steps.end()) {
    step = std::ranges::find_if(move->steps, [&prereq](const MoveParts::Step& each) {
      return std::ranges::count(each.prereqs, card_name(prereq), card_name) > 0;
    });
  }
  return step == move->steps.end() ? Text() : step->name;
}

bool matches(const GameInfo& game, const Card& card, const QString& words) {
  return holds_all({to_qt(card.name), to_qt(game.look.card(card.name).title),
                    to_qt(kind_name(card.kind)), to_qt(card.description)},
                   words);
}

bool matches(const GameInfo& game, const RuleEntry& rule, const QString& words) {
  QStringList texts{to_qt(rule.name), rule_tag(rule), rule_summary(game, rule),
                    rule.enabled ? QString() : QObject::tr("off")};
  for (const std::vector<Text>& deck : rule.decks) {
    texts << join_names(deck);
  }
  return holds_all(texts, words);
}

}  // namespace elsewhen::ide
