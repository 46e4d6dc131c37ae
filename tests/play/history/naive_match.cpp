#include "naive_match.h"

#include "elsewhen/stats.h"

namespace elsewhen::test {

using Phase = Snapshot::Phase;

Value NaiveLine::get(const EntityId& entity, const Key& key) const {
  const auto found = tip().stats.find({entity, key});
  return found == tip().stats.end() ? nil : found->second;
}

bool NaiveLine::exists(const EntityId& entity) const {
  return !get(entity, "kind").is_nil();
}

NaiveLine NaiveLine::up_to(std::size_t index) const {
  NaiveLine line = *this;
  line.snapshots_.resize(index + 1, tip());
  while (!line.tip().between_steps) {
    line.snapshots_.pop_back();
  }
  return line;
}

void NaiveLine::set(const EntityId& entity, const Key& key, const Value& value) {
  if (get(entity, key) == value) {
    return;
  }
  Snapshot next = opening_.value_or(tip());
  opening_.reset();
  next.time.tick = next.time.tick.next();
  next.between_steps = false;
  next.stats[{entity, key}] = value;
  std::erase_if(next.stats, [](const auto& stat) { return stat.second.is_nil(); });
  snapshots_.push_back(std::move(next));
}

void NaiveLine::end_step(Phase phase) {
  snapshots_.back().between_steps = true;
  snapshots_.back().phase = phase;
}

void NaiveLine::destroy(const EntityId& entity) {
  const NaiveWorld before = tip().stats;
  for (const auto& [slot, value] : before) {
    if (slot.second == Key("location") && value == Value(entity)) {
      set(slot.first, slot.second, nil);
    }
  }
  for (const auto& [slot, value] : before) {
    if (slot.first == entity && slot.second != Key("kind")) {
      set(entity, slot.second, nil);
    }
  }
  set(entity, "kind", nil);
}

void NaiveLine::edit(const Assignment& assignment) {
  const auto& [entity, key, value] = assignment;
  const Phase phase = tip().phase;
  if (key == Key("kind") && value.is_nil()) {
    destroy(entity);
  } else if (get(entity, key) != value) {
    set(entity, key, value);
  } else {
    const Value idle = get(world_entity, "_idle");
    set(world_entity, "_idle", idle.is_nil() ? 1 : idle.as_integer() + 1);
  }
  end_step(phase);
}

bool NaiveLine::step() {
  if (tip().phase == Phase::over && !opening_) {
    opening_ = Snapshot{{tip().time.turn.next(), Tick(0)}, tip().stats, true, Phase::growing};
    for (const auto& [slot, value] : tip().stats) {
      if (slot.second == Key("type") && value == Value("cell")) {
        opening_->yet_to_grow.push_back(slot.first);
      }
    }
  }
  const Snapshot now = opening_.value_or(tip());
  for (auto cell = now.yet_to_grow.begin();
       now.phase == Phase::growing && cell != now.yet_to_grow.end(); ++cell) {
    if (get(*cell, "type") == Value("cell")) {
      const std::int64_t size = get(*cell, "size").as_integer() + 1;
      set(*cell, "size", size);
      set(*cell, "grown", size);
      snapshots_.back().yet_to_grow.assign(cell + 1, now.yet_to_grow.end());
      end_step(Phase::growing);
      return true;
    }
  }
  if (now.phase == Phase::ending) {
    const Value turns = get(world_entity, "turns");
    set(world_entity, "turns", turns.is_nil() ? 1 : turns.as_integer() + 1);
    end_step(Phase::counted);
  } else if (now.phase == Phase::counted) {
    set(world_entity, "_to_move", get(world_entity, "_next"));
    set(world_entity, "_next", nil);
    end_step(Phase::over);
  }
  return now.phase == Phase::ending || now.phase == Phase::counted;
}

void NaiveLine::play(const std::string& notation) {
  while (step()) {
  }
  if (notation == "pass") {
    const bool first = get(world_entity, "_to_move") == Value(EntityId("a"));
    set(world_entity, "_next", EntityId(first ? "b" : "a"));
    end_step(Phase::ending);
    step();
    step();
    return;
  }
  const EntityId cell(notation.substr(std::string_view("flip ").size()));
  if (exists(cell)) {
    destroy(cell);
  } else {
    set(cell, "kind", "thing");
    set(cell, "size", 0);
    set(cell, "type", "cell");
  }
  end_step(Phase::deciding);
}

}  // namespace elsewhen::test
