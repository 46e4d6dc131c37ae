#include "effect_words.h"

#include <algorithm>

#include <QObject>

#include "ide/text.h"

#include "effect_changes.h"
#include "record_words.h"

namespace elsewhen::ide {

QString quick_sentence(const Look& look, const World& world, const TurnRecord& record,
                       std::size_t effect) {
  constexpr std::size_t most_changes = 2000;
  const std::size_t changes = ticks_of(record, effect).size();
  if (changes <= most_changes) {
    return to_qt(look.sentence(world, record, effect));
  }
  return QObject::tr("%1 makes %2 changes")
      .arg(to_qt(look.card(record.effects.at(effect - 1).card).title), with_commas(changes));
}

std::string title_at(const Look& look, const World& world, const TurnRecord& record,
                     std::size_t tick) {
  constexpr std::size_t reach = 128;
  const EntityId& entity = record.changes.at(tick - 1).entity;
  if (world.exists(entity)) {
    return look.title(world, entity);
  }
  World glimpse;
  const std::size_t end = std::min(tick + reach, record.changes.size());
  for (std::size_t index = tick - std::min(tick, reach); index < end; ++index) {
    if (const Change& change = record.changes[index]; change.entity == entity) {
      glimpse.put(entity, change.key,
                  change.new_value.is_nil() ? change.old_value : change.new_value);
    }
  }
  return look.title(glimpse, entity);
}

}  // namespace elsewhen::ide
