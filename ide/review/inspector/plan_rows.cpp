#include "plan_rows.h"

#include <algorithm>
#include <ranges>

#include <QStringList>

#include "elsewhen/error.h"
#include "elsewhen/plans.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

#include "record_words.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t most_plans = 20;
constexpr std::size_t most_steps = 30;

/// "location: Library, Cauldron's full: true".
QString in_words(const Frame& frame, const EntityId& subject, std::vector<Assignment> parts) {
  const auto title = [&frame](const EntityId& entity) {
    return to_qt(frame.game->look.title(*frame.world, entity));
  };
  // Each leg of a journey expects that its portal is still there.
  std::erase_if(parts, [](const Assignment& part) {
    return part.key == keys::origin || part.key == keys::destination;
  });
  QStringList words;
  for (const auto& [entity, key, value] : parts) {
    const QString shown = value.is(ValueType::entity) ? title(value.as_entity()) : brief(value);
    if (entity == subject && key == keys::location && !value.is_nil()) {
      words << QObject::tr("at %1").arg(shown);
    } else {
      words << (entity == subject ? "" : title(entity) + "'s ") + to_qt(key) + ": " + shown;
    }
  }
  return words.join(", ");
}

void add_step(std::vector<StatRow>& rows, const Frame& frame, const EntityId& subject,
              const PlanStep& step) {
  QStringList deeds{in_words(frame, subject, step.set),
                    step.event.empty() ? "" : QObject::tr("event “%1”").arg(to_qt(step.event))};
  deeds.removeAll(QString());
  rows.push_back({.kind = StatRow::Kind::step,
                  .key = QObject::tr("turn %1").arg(step.turn.number).toStdString(),
                  .text = deeds.isEmpty() ? QObject::tr("goes on") : deeds.join(", ")});
  if (const QString expected = in_words(frame, subject, step.expect); !expected.isEmpty()) {
    rows.back().condition = QObject::tr("if %1").arg(expected);
  }
}

void add_steps(std::vector<StatRow>& rows, const Frame& frame, const EntityId& name) {
  const auto remark = [&rows](const QString& text) {
    rows.push_back({.kind = StatRow::Kind::step, .key = {}, .text = text});
  };
  try {
    const Plan plan = read_plan(*frame.world, name);
    for (const PlanStep& step : plan.steps | std::views::take(most_steps)) {
      add_step(rows, frame, plan.subject, step);
    }
    if (plan.steps.size() > most_steps) {
      remark(QObject::tr("and more, until turn %1").arg(plan.steps.back().turn.number));
    }
  } catch (const Error& flaw) {
    remark(to_qt(flaw.cause()));
  }
}

}  // namespace

std::vector<StatRow> plan_rows(const Frame& frame, const EntityId& entity) {
  const World& world = *frame.world;
  const std::vector<EntityId> plans =
      world.is(entity, kinds::plan) ? std::vector{entity} : plans_of(world, entity);
  const Key heading = QObject::tr("Plan").toStdString();
  std::vector<StatRow> rows;
  for (const EntityId& plan : plans | std::views::take(most_plans)) {
    rows.push_back({.kind = StatRow::Kind::link,
                    .key = heading,
                    .value = plan,
                    .text = to_qt(frame.game->look.title(world, plan))});
    add_steps(rows, frame, plan);
    if (!frame.viewer) {
      rows.push_back({.kind = StatRow::Kind::call_off,
                      .key = {},
                      .value = plan,
                      .text = QObject::tr("Call it off")});
    }
  }
  if (plans.size() > most_plans) {
    rows.push_back({.kind = StatRow::Kind::step,
                    .key = heading,
                    .text = QObject::tr("and %1 more").arg(plans.size() - most_plans)});
  }
  return rows;
}

}  // namespace elsewhen::ide
