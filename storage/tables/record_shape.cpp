#include "record_shape.h"

#include <fmt/core.h>

namespace elsewhen::storage {
namespace {

/// For the move that comes after `before`, and whose ends are known to lie inside the part.
std::optional<std::string> flaw_in_move(const RecordPart& part, const Position& before,
                                        const Move& move) {
  for (std::size_t number = before.effects + 1; number <= move.last_effect; ++number) {
    const std::size_t parent = part.effects[number - part.start.effects - 1].parent;
    if (parent != 0 && (parent <= before.effects || parent >= number)) {
      return fmt::format("the parent of effect {} is not an earlier effect of its move", number);
    }
  }
  std::size_t earliest = before.effects + 1;
  for (Tick tick = before.tick.next(); tick <= move.last_tick; tick = tick.next()) {
    const Change& change =
        part.changes[static_cast<std::size_t>(tick.number - part.start.tick.number - 1)];
    if (change.effect < earliest || change.effect > move.last_effect) {
      return fmt::format("the effect of tick {} is out of order, or not of its move", tick.number);
    }
    if (change.old_value == change.new_value) {
      return fmt::format("tick {} changes nothing", tick.number);
    }
    earliest = change.effect;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> flaw_in(const RecordPart& part) {
  const std::size_t last_effect = part.start.effects + part.effects.size();
  const Tick last_tick(part.start.tick.number + stored(part.changes.size()));
  Position before = part.start;
  for (const Move& move : part.moves) {
    const std::size_t number = before.moves + 1;
    if (move.last_effect < before.effects || move.last_effect > last_effect ||
        move.last_tick < before.tick || move.last_tick > last_tick) {
      return fmt::format("move {} ends at an effect or a tick that it cannot have", number);
    }
    if (move.kind == MoveKind::decision && !move.player) {
      return fmt::format("move {} is a decision of no player", number);
    }
    if (std::optional<std::string> flaw = flaw_in_move(part, before, move)) {
      return flaw;
    }
    before = {.moves = number, .effects = move.last_effect, .tick = move.last_tick};
  }
  if (before.effects != last_effect || before.tick != last_tick) {
    return "some effects or changes belong to no move";
  }
  return std::nullopt;
}

}  // namespace elsewhen::storage
