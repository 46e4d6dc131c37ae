#include "elsewhen/journal.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "elsewhen/bulk.h"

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

/// Keeps the record's room, unless it is as large as a set-up's may be.
void empty(TurnRecord& record) {
  constexpr std::size_t most_changes = std::size_t{1} << 16U;
  if (record.changes.capacity() > most_changes) {
    record = {};
  }
  record.moves.clear();
  record.effects.clear();
  record.changes.clear();
}

/// How many effects made these changes, of which there is one at least.
std::size_t count_effects(std::span<const Change> changes) {
  std::size_t count = 1;
  for (std::size_t at = 1; at < changes.size(); ++at) {
    count += changes[at].effect != changes[at - 1].effect ? 1U : 0U;
  }
  return count;
}

std::size_t bulk_written(const TurnRecord& record) {
  std::size_t bulk = 0;
  for (const Change& change : record.changes) {
    bulk += bulk_of(change.new_value);
  }
  return bulk;
}

}  // namespace

Journal::Journal(World& world, TurnRecord present)
    : world_(&world),
      present_(&turns_.emplace_back(std::move(present))),
      bulk_(bulk_written(*present_)) {}

void Journal::begin_turn() {
  const Turn turn = present_->turn.next();
  if (turn_count_ == turns_.size()) {
    turns_.emplace_back();
  }
  present_ = &turns_[turn_count_++];
  present_->turn = turn;
  bulk_ = 0;
}

bool Journal::write(const EntityId& entity, const Key& key, const Value& value) {
  // The arguments may refer into the world or the record, so they are copied before either changes.
  std::vector<Change>& changes = present_->changes;
  if (changes.size() == changes.capacity()) [[unlikely]] {
    changes.push_back({entity, key, nil, value});
  } else {
    Change& change = changes.emplace_back();
    change.entity = entity;
    change.key = key;
    change.new_value = value;
  }
  Change& change = changes.back();
  change.effect = present_->effects.size();
  change.old_value = world_->put(change.entity, change.key, change.new_value);
  if (change.old_value == change.new_value) {
    changes.pop_back();
    return false;
  }
  bulk_ += bulk_of(change.new_value);
  return true;
}

void Journal::prune(const Mark& start) {
  TurnRecord& record = *present_;
  const std::span<Change> changes = std::span(record.changes).subspan(start.changes);
  if (changes.empty()) {
    record.effects.resize(start.effects);
    return;
  }
  const std::size_t count = record.effects.size() - start.effects;
  if (count == 1 || count_effects(changes) == count) {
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

void Journal::end_here(Move& move) const {
  move.last_effect = present().effects.size();
  move.last_tick = present().last_tick();
  move.hash = world_->is_hashing() ? world_->hash() : 0;
}

void Journal::rollback(const Mark& mark) {
  for (; turn_count_ > mark.turns; --turn_count_, --present_) {
    undo(*world_, present_->changes);
    empty(*present_);
  }
  undo(*world_, std::span(present_->changes).subspan(mark.changes));
  present_->changes.resize(mark.changes);
  present_->effects.resize(mark.effects);
  present_->moves.resize(mark.moves);
  bulk_ = mark.bulk;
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
  const bool just_begun = present().moves.empty() && turn_count_ > 1;
  const std::size_t kept = just_begun ? 2 : 1;
  const std::size_t dropped = turn_count_ - kept;
  if (dropped > 0) {
    std::ranges::rotate(turns_, turns_.begin() + static_cast<std::ptrdiff_t>(dropped));
    // A run needs the room of one turn at a time, and not that of a long stretch.
    turns_.resize(kept + 1);
    empty(turns_.back());
    turn_count_ = kept;
    present_ = &turns_[kept - 1];
  }
  const TurnRecord& record = turns_.front();
  return {1, record.moves.size(), record.effects.size(), record.changes.size(),
          just_begun ? bulk_written(record) : bulk_};
}

Sketch::Sketch(Journal& journal)
    : journal_(&journal), mark_(journal.mark()), is_outermost_(journal.world().is_hashing()) {
  journal.world_->pause_hash();
}

Sketch::~Sketch() {
  journal_->rollback(mark_);
  if (is_outermost_) {
    journal_->world_->resume_hash();
  }
}

}  // namespace elsewhen
