#include "suspension.h"

#include <algorithm>
#include <utility>

namespace elsewhen {
namespace {

Value with(const Value& map, const Value::Map& more) {
  Value::Map entries = map.as_map();
  entries.insert(entries.end(), more.begin(), more.end());
  return Value::map(std::move(entries));
}

const Value::List& items_of(const Value& list) {
  static const Value::List none;
  return list.is_nil() ? none : list.as_list();
}

}  // namespace

Value describe(const Waiting& waiting) {
  return Value::map({{"rule", waiting.rule->name},
                     {"subject", waiting.subject},
                     {"event", waiting.event},
                     {"detail", waiting.occurrence ? waiting.occurrence->detail : waiting.detail}});
}

void write_suspension(Journal& journal, const Suspension& suspension) {
  std::vector<const Occurrence*> numbered;
  Value::List events;
  const auto number_of = [&](const std::shared_ptr<Occurrence>& occurrence) -> Value {
    if (!occurrence) {
      return nil;
    }
    if (std::ranges::count(numbered, occurrence.get()) == 0) {
      numbered.push_back(occurrence.get());
      events.push_back(Value::map({{"event", occurrence->event},
                                   {"detail", occurrence->detail},
                                   {"cancelled", occurrence->cancelled}}));
    }
    return std::ranges::find(numbered, occurrence.get()) - numbered.begin() + 1;
  };
  Value::List questions;
  for (const Asked& asked : suspension.questions) {
    questions.push_back(with(to_value(asked.question),
                             {{"rule", asked.rule}, {"before", number_of(asked.occurrence)}}));
  }
  Value::List effects;
  for (const Waiting& waiting : suspension.waiting) {
    effects.push_back(with(describe(waiting), {{"needs_subject", waiting.needs_subject},
                                               {"of", number_of(waiting.occurrence)}}));
  }
  journal.write(world_entity, keys::questions, Value::list(std::move(questions)));
  if (!effects.empty() || !events.empty()) {
    journal.write(world_entity, waiting_key,
                  Value::map({{"effects", Value::list(std::move(effects))},
                              {"events", Value::list(std::move(events))}}));
  }
}

Suspension take_suspension(Journal& journal, const std::shared_ptr<const Agenda>& agenda) {
  const Value questions = journal.world().turn_stats().questions;
  const Value waiting = journal.world().get(world_entity, waiting_key);
  journal.write(world_entity, keys::questions, nil);
  journal.write(world_entity, waiting_key, nil);

  std::vector<std::shared_ptr<Occurrence>> occurrences;
  for (const Value& event : items_of(waiting.at("events"))) {
    occurrences.push_back(std::make_shared<Occurrence>(Occurrence{
        event.at("event").as_text(), event.at("detail"), event.at("cancelled").is_true()}));
  }
  const auto numbered = [&occurrences](const Value& number) -> std::shared_ptr<Occurrence> {
    if (number.is_nil()) {
      return nullptr;
    }
    // A facade hides what waits, but an imagined answer may still cancel it.
    const auto index = static_cast<std::size_t>(number.as_integer() - 1);
    return index < occurrences.size() ? occurrences[index] : std::make_shared<Occurrence>();
  };
  Suspension suspension;
  for (const Value& stored : items_of(questions)) {
    const Value& rule = stored.at("rule");
    suspension.questions.push_back({.question = question_from(stored),
                                    .rule = rule.is_nil() ? Text() : rule.as_text(),
                                    .occurrence = numbered(stored.at("before"))});
  }
  for (const Value& stored : items_of(waiting.at("effects"))) {
    const Text event = stored.at("event").as_text();
    if (const Rule* rule = agenda->find(event, stored.at("rule").as_text())) {
      suspension.waiting.push_back({.agenda = agenda,
                                    .rule = rule,
                                    .subject = stored.at("subject").as_entity(),
                                    .event = event,
                                    .detail = stored.at("detail"),
                                    .needs_subject = stored.at("needs_subject").is_true(),
                                    .occurrence = numbered(stored.at("of"))});
    }
  }
  return suspension;
}

}  // namespace elsewhen
