#include "naive_history.h"

#include <array>
#include <limits>
#include <string>

namespace elsewhen::test {
namespace {

using namespace std::string_view_literals;

void apply_change(Stats& stats, const Change& change) {
  const std::pair slot(change.entity.str(), change.key.str());
  if (change.new_value.is_nil()) {
    stats.erase(slot);
  } else {
    stats[slot] = change.new_value;
  }
}

template <typename Visit>
void each_change(const NaiveBranch& line, Time until, const Visit& visit) {
  for (const auto& [record, recorded_on] : line.turns) {
    for (Tick tick(1); tick <= record.last_tick(); tick = tick.next()) {
      if (Time{record.turn, tick} > until) {
        return;
      }
      visit(Time{record.turn, tick}, record.change_at(tick));
    }
  }
}

/// Makes a change in the branch's last effect, unless the stat has that value already.
void set(NaiveBranch& line, const EntityId& entity, const Key& key, const Value& value) {
  const auto found = line.stats.find({entity.str(), key.str()});
  const Value old_value = found == line.stats.end() ? nil : found->second;
  if (old_value != value) {
    TurnRecord& record = line.turns.back().record;
    record.changes.push_back({entity, key, old_value, value, record.effects.size()});
    apply_change(line.stats, record.changes.back());
  }
}

constexpr auto all_keys =
    std::to_array<const char*>({"hp", "location", "7", "a key with a long name"});

}  // namespace

Stats NaiveBranch::stats_at(Time time) const {
  Stats result;
  each_change(*this, time, [&](Time, const Change& change) { apply_change(result, change); });
  return result;
}

std::vector<std::pair<Turn, Value>> NaiveBranch::values(Time time, const EntityId& entity,
                                                        const Key& key, Turn first) const {
  std::map<Turn, Value> by_turn;
  each_change(*this, time, [&](Time at, const Change& change) {
    if (change.entity == entity && change.key == key) {
      if (at.turn <= first) {
        by_turn.clear();
      }
      by_turn[at.turn] = change.new_value;
    }
  });
  return {by_turn.begin(), by_turn.end()};
}

std::optional<Time> NaiveBranch::last_change(Time time, const EntityId& entity,
                                             const Key& key) const {
  std::optional<Time> last;
  each_change(*this, time, [&](Time at, const Change& change) {
    if (change.entity == entity && change.key == key) {
      last = at;
    }
  });
  return last;
}

EntityId RandomWriter::some_entity() {
  constexpr auto names =
      std::to_array<const char*>({"a", "007", "o'Neil, the élder of the two", "d"});
  // The later names come up seldom, so that their windows are sparse and their lives long.
  std::size_t index = 0;
  while (index + 1 < names.size() && one_in(3)) {
    ++index;
  }
  return EntityId(names.at(index));
}

Key RandomWriter::some_key() {
  return all_keys.at(below(all_keys.size()));
}

Value RandomWriter::some_value(int depth) {
  using Limits = std::numeric_limits<std::int64_t>;
  const auto awkward = std::to_array<Value>(
      {true, false, Limits::min(), Limits::max(), 1.0, -0.0, 0.0, 0.1, 1e300, "", "12", "1.50",
       "a\0b"sv, "[1]", "thing", "ünïcödé", EntityId("never born"), Value::list({})});
  switch (below(depth < 2 ? 8 : 6)) {
    case 0:
      return some_entity();
    case 1:
    case 2:
      return static_cast<std::int64_t>(below(5));
    case 6:
      return Value::list({some_value(depth + 1), nil, some_value(depth + 1)});
    case 7:
      return Value::map({{some_value(depth + 1), some_value(depth + 1)}});
    default:
      return awkward.at(below(awkward.size()));
  }
}

Moment RandomWriter::some_moment() {
  const NaiveBranch& line = branches_[below(branches_.size())];
  std::size_t turn = below(line.turns.size());
  if (line.branch.fork && one_in(3)) {
    turn = static_cast<std::size_t>(line.branch.fork->turn.number);
  }
  const TurnRecord& record = line.turns[turn].record;
  return {line.branch.id, record.turn,
          Tick(static_cast<std::int64_t>(below(record.changes.size() + 1)))};
}

BranchLabel RandomWriter::new_label() {
  return {"b" + std::to_string(++labels_), one_in(2) ? "#ff8800" : "", one_in(4)};
}

void RandomWriter::add_changes(NaiveBranch& line, const EntityId& entity) {
  if (!line.stats.contains({entity.str(), "kind"})) {
    set(line, entity, "kind", "thing");
  } else if (one_in(8)) {
    for (const char* key : all_keys) {
      set(line, entity, key, nil);
    }
    set(line, entity, "kind", nil);
    return;
  }
  const std::size_t before = line.turns.back().record.changes.size();
  while (line.turns.back().record.changes.size() == before || one_in(2)) {
    set(line, entity, some_key(), one_in(5) ? nil : some_value());
  }
}

void RandomWriter::add_move(NaiveBranch& line, MoveKind kind, std::size_t effects) {
  TurnRecord& record = line.turns.back().record;
  const std::size_t first = record.effects.size() + 1;
  for (std::size_t i = 0; i < effects; ++i) {
    const bool named = one_in(2);
    record.effects.push_back({.rule = named ? "rule" : "",
                              .card = one_in(2) ? "card" : "",
                              .source = named ? "game.lua:12" : "",
                              .event = one_in(3) ? "moved" : "",
                              .subject = one_in(5) ? EntityId() : some_entity(),
                              .parent = i > 0 && one_in(2) ? first + below(i) : 0});
    add_changes(line, some_entity());
  }
  const bool decided = kind == MoveKind::decision;
  record.moves.push_back({.kind = kind,
                          .player = decided ? std::optional(some_entity()) : std::nullopt,
                          .notation = decided ? std::to_string(below(9)) : "",
                          .choice = one_in(2) ? nil : some_value(),
                          .last_effect = record.effects.size(),
                          .last_tick = record.last_tick(),
                          .hash = Hash{dice_()} << below(33),
                          .turn_over = one_in(2)});
  line.turns.back().recorded_on.push_back(line.branch.id);
}

void RandomWriter::play(History& history, NaiveBranch& line, bool same_turn) {
  if (!same_turn) {
    line.turns.push_back({{.turn = Turn(static_cast<std::int64_t>(line.turns.size()))}});
  }
  const TurnRecord& record = line.turns.back().record;
  const std::size_t known = record.moves.size();
  if (line.turns.size() == 1 && known == 0) {
    add_move(line, MoveKind::setup, 6);
  } else if (same_turn) {
    add_move(line, MoveKind::edit, 1 + below(2));
  } else {
    while (one_in(4)) {
      add_move(line, MoveKind::decision, 1 + below(2));
    }
    add_move(line, MoveKind::world, one_in(2) ? 0 : below(4));
  }
  history.append(line.branch.id, record, known);
  line.branch.tip = {record.turn, record.last_tick()};
}

void RandomWriter::add_root(History& history) {
  const BranchLabel label = new_label();
  const BranchId id = history.add_branch(label, MadeBy::import, std::nullopt);
  branches_.push_back({{.id = id, .label = label, .made_by = MadeBy::import}});
  play(history, branches_.back(), false);
}

void RandomWriter::fork(History& history, std::size_t parent) {
  NaiveBranch child = branches_[parent];
  const ForkPoint earliest = child.branch.fork.value_or(ForkPoint{.moves = 1});
  const auto first_turn = static_cast<std::size_t>(earliest.turn.number);
  const std::size_t own_turns = child.turns.size() - first_turn;
  const auto offsets = std::to_array<std::size_t>({0, own_turns - 1, below(own_turns)});
  child.turns.resize(first_turn + offsets.at(below(3)) + 1);

  auto& [record, recorded_on] = child.turns.back();
  const std::size_t least = record.turn == earliest.turn ? earliest.moves : 1;
  record.moves.resize(least + below(record.moves.size() - least + 1));
  recorded_on.resize(record.moves.size());
  Move& last = record.moves.back();
  const std::size_t before = record.moves.size() > 1 ? (&last - 1)->last_effect : 0;
  if (recorded_on.back() == child.branch.id && last.last_effect > before + 1 && one_in(2)) {
    last.last_effect = before + 1 + below(last.last_effect - before - 1);
    last.hash = dice_();
    last.turn_over = false;
  }
  record.effects.resize(last.last_effect);
  std::erase_if(record.changes, [&](const Change& one) { return one.effect > last.last_effect; });
  last.last_tick = record.last_tick();

  const ForkPoint point{child.branch.id,  record.turn, last.last_tick, record.moves.size(),
                        last.last_effect, last.hash,   last.turn_over};
  child.branch = {.label = new_label(),
                  .made_by = static_cast<MadeBy>(below(5)),
                  .fork = point,
                  .tip = point.time()};
  child.branch.id = history.add_branch(child.branch.label, child.branch.made_by, point);
  child.stats = child.stats_at(point.time());
  branches_.push_back(std::move(child));
}

void RandomWriter::write_something(History& history) {
  // The newest branch is favoured, so that the tree grows deep as well as wide.
  const std::size_t index = one_in(2) ? branches_.size() - 1 : below(branches_.size());
  NaiveBranch& line = branches_[index];
  const std::size_t roll = below(40);
  if (roll < 12) {
    fork(history, index);
  } else if (roll == 12) {
    add_root(history);
  } else if (roll == 13) {
    line.branch.label = new_label();
    history.relabel(line.branch.id, line.branch.label);
  } else if (roll < 24) {
    play(history, line, true);
  } else {
    for (std::size_t turns = 1 + below(roll < 26 ? 140 : 3); turns > 0; --turns) {
      play(history, line, false);
    }
  }
}

void RandomWriter::commit(History& history) {
  history.commit();
  committed_ = branches_;
}

}  // namespace elsewhen::test
