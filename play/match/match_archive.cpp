#include "elsewhen/match_archive.h"

#include <algorithm>
#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/error.h"
#include "elsewhen/stats.h"

#include "stored_stat.h"

namespace elsewhen {

void MatchArchive::pin(const TurnRecord& source) {
  if (std::exchange(pinned_turn_, source.turn) == source.turn) {
    return;
  }
  pins_.clear();
  for (const Change& change : source.changes) {
    const Value& read = change.new_value;
    if (change.key != read_key || change.entity != world_entity || read.is_nil()) {
      continue;
    }
    const Effect& effect = source.effects.at(change.effect - 1);
    Pin pin{{read.at("moment").as_text()},
            {effect.rule, effect.subject, effect.event, read.at("decisions").as_integer()},
            read.at("value")};
    if (!read.at("entity").is_nil()) {
      pin.lookup.stat = {read.at("entity").as_entity(), read.at("key").as_text()};
    }
    pins_.push_back(std::move(pin));
  }
}

Value MatchArchive::own_past(Turn turn, const StatName& stat) const {
  return stored_stat(*history_, end_of_turn(*history_, line_().value(), turn), stat);
}

Value MatchArchive::look_up(const Lookup& lookup, const Reader& reader) const {
  auto pin = std::ranges::find_if(
      pins_, [&](const Pin& each) { return each.lookup == lookup && each.reader == reader; });
  // Under other rules, another step may ask the same.
  pin = pin != pins_.end() ? pin : std::ranges::find(pins_, lookup, &Pin::lookup);
  if (pin != pins_.end()) {
    return pin->value;
  }
  if (lookup.stat) {
    return stored_stat(*history_, parse_moment(*history_, lookup.moment.view()), *lookup.stat);
  }
  try {
    return parse_moment(*history_, lookup.moment.view()).turn.number;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_request) {
      throw;
    }
    return nil;
  }
}

}  // namespace elsewhen
