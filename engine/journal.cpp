#include "elsewhen/journal.h"

#include <ranges>
#include <span>
#include <utility>

namespace elsewhen {
namespace {

void undo(World& world, std::span<const Change> changes) {
  for (const Change& change : std::views::reverse(changes)) {
    world.put(change.entity, change.key, change.old_value);
  }
}

void redo(World& world, std::span<const Change> changes) {
  for (const Change& change : changes) {
    world.put(change.entity, change.key, change.new_value);
  }
}

}  // namespace

Journal::Journal(World& world, TurnRecord present) : world_(&world) {
  turns_.push_back(std::move(present));
}

void Journal::begin_turn() {
  turns_.push_back({.turn = present().turn.next()});
}

std::size_t Journal::begin_effect(Effect effect) {
  turns_.back().effects.push_back(std::move(effect));
  return present().effects.size();
}

bool Journal::write(const EntityId& entity, const Key& key, Value value) {
  // The arguments may refer into the world or the record, both of which are about to change.
  Change change{entity, key, nil, std::move(value), present().effects.size()};
  change.old_value = world_->put(change.entity, change.key, change.new_value);
  if (change.old_value == change.new_value) {
    return false;
  }
  turns_.back().changes.push_back(std::move(change));
  return true;
}

void Journal::prune(const Mark& start) {
  TurnRecord& record = turns_.back();
  const std::span<Change> changes = std::span(record.changes).subspan(start.changes);
  if (changes.empty()) {
    record.effects.resize(start.effects);
    return;
  }
  const std::size_t count = record.effects.size() - start.effects;
  if (count == 1) {
    return;
  }

  // First whether each effect is needed, and then its new number.
  std::vector<std::size_t> numbers(count, 0);
  const auto number_of = [&](std::size_t effect) -> std::size_t& {
    return numbers[effect - start.effects - 1];
  };
  for (const Change& change : changes) {
    for (std::size_t effect = change.effect; effect > start.effects && number_of(effect) == 0;
         effect = record.effects[effect - 1].parent) {
      number_of(effect) = 1;
    }
  }
  std::size_t kept = start.effects;
  for (std::size_t effect = start.effects + 1; effect <= start.effects + count; ++effect) {
    if (number_of(effect) != 0) {
      number_of(effect) = ++kept;
      std::swap(record.effects[kept - 1], record.effects[effect - 1]);
      std::size_t& parent = record.effects[kept - 1].parent;
      parent = parent > start.effects ? number_of(parent) : parent;
    }
  }
  record.effects.resize(kept);
  for (Change& change : changes) {
    change.effect = number_of(change.effect);
  }
}

bool Journal::has_loose_effects() const {
  const TurnRecord& record = present();
  return record.effects.size() > (record.moves.empty() ? 0 : record.moves.back().last_effect);
}

Move Journal::ending_here(Move move) const {
  move.last_effect = present().effects.size();
  move.last_tick = present().last_tick();
  move.hash = world_->hash();
  return move;
}

void Journal::add_move(Move move) {
  turns_.back().moves.push_back(std::move(move));
}

Journal::Mark Journal::mark() const {
  const TurnRecord& record = present();
  return {turns_.size(), record.moves.size(), record.effects.size(), record.changes.size()};
}

void Journal::rollback(const Mark& mark) {
  while (turns_.size() > mark.turns) {
    undo(*world_, present().changes);
    turns_.pop_back();
  }
  TurnRecord& record = turns_.back();
  undo(*world_, std::span(record.changes).subspan(mark.changes));
  record.changes.resize(mark.changes);
  record.effects.resize(mark.effects);
  record.moves.resize(mark.moves);
}

void Journal::look_back(Tick tick, const std::function<void(const World&)>& look) {
  const auto since = std::span(present().changes).subspan(static_cast<std::size_t>(tick.number));
  undo(*world_, since);
  try {
    look(*world_);
  } catch (...) {
    redo(*world_, since);
    throw;
  }
  redo(*world_, since);
}

Journal::Mark Journal::forget_past() {
  const bool just_begun = present().moves.empty() && turns_.size() > 1;
  turns_.erase(turns_.begin(), turns_.end() - (just_begun ? 2 : 1));
  const TurnRecord& record = turns_.front();
  return {1, record.moves.size(), record.effects.size(), record.changes.size()};
}

}  // namespace elsewhen
