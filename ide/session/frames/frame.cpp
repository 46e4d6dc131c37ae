#include "ide/frame.h"

#include <algorithm>

namespace elsewhen::ide {

Tick tick_after(const TurnRecord& record, std::size_t effect) {
  return Tick(std::ranges::upper_bound(record.changes, effect, {}, &Change::effect) -
              record.changes.begin());
}

const Card* GameInfo::card(CardKind kind, const Text& name) const {
  if (kind == CardKind::modifier) {
    const auto modifier = modifiers.find(name);
    return modifier == modifiers.end() ? nullptr : &modifier->second.card;
  }
  const Text bare = card_name(name);
  const auto found = std::ranges::find_if(
      cards, [&](const Card& each) { return each.kind == kind && each.name == bare; });
  return found == cards.end() ? nullptr : &*found;
}

Tick Frame::tick() const {
  if (!viewer) {
    return moment.tick;
  }
  const auto done = std::ranges::upper_bound(true_ticks, moment.tick) - true_ticks.begin();
  return tick_after(*turn, static_cast<std::size_t>(done));
}

Moment Frame::moment_after(std::size_t effect) const {
  if (!viewer || effect == 0) {
    return {moment.branch, moment.turn, tick_after(*turn, effect)};
  }
  return {moment.branch, moment.turn, true_ticks.at(effect - 1)};
}

}  // namespace elsewhen::ide
