#include "frame_marks.h"

#include <algorithm>
#include <set>
#include <span>

#include "elsewhen/stats.h"

namespace elsewhen::ide {
namespace {

/// Lighting up more changes than this, as those of a set-up, would show nothing.
constexpr std::size_t most_changes = 300;

/// As far as they have happened at the frame.
std::span<const Change> changes_of_last_decision(const Frame& frame) {
  std::span<const Change> changes;
  Tick start;
  for (const Move& move : frame.turn->moves) {
    const Tick end = std::min(move.last_tick, frame.tick());
    if (move.kind == MoveKind::decision && start < end) {
      changes = {frame.turn->changes.begin() + start.number,
                 frame.turn->changes.begin() + end.number};
    }
    start = move.last_tick;
  }
  return changes;
}

}  // namespace

std::vector<EntityId> last_move_of(const Frame& frame) {
  std::set<EntityId> places;
  const auto add = [&](const Value& value) {
    if (value.is(ValueType::entity) && frame.world->is(value.as_entity(), kinds::place)) {
      places.insert(value.as_entity());
    }
  };
  const std::span<const Change> changes = changes_of_last_decision(frame);
  for (const Change& change : changes.first(std::min(changes.size(), most_changes))) {
    if (change.key == keys::location) {
      add(change.old_value);
      add(change.new_value);
    } else if (!is_engines_key(change.key)) {
      add(change.entity);
    }
  }
  return {places.begin(), places.end()};
}

void mark_effect(const Frame& frame, std::size_t effect, BoardMarks& marks) {
  const auto changes = std::ranges::equal_range(frame.turn->changes, effect, {}, &Change::effect);
  if (changes.size() > most_changes) {
    return;
  }
  std::set<EntityId> changed;
  for (const Change& change : changes) {
    changed.insert(change.entity);
    if (change.key != keys::location || !change.old_value.is(ValueType::entity)) {
      continue;
    }
    if (change.new_value.is(ValueType::entity)) {
      marks.trails.emplace_back(change.old_value.as_entity(), change.new_value.as_entity());
    } else {
      changed.insert(change.old_value.as_entity());
    }
  }
  marks.changed.assign(changed.begin(), changed.end());
}

}  // namespace elsewhen::ide
