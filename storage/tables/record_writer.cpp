#include "record_writer.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "record_shape.h"

namespace elsewhen::storage {
namespace {

/// Where a record's new moves begin, or nothing if it does not hold as much as it says is known.
std::optional<Position> start_of(const TurnRecord& record, std::size_t known_moves) {
  if (record.moves.empty() || known_moves > record.moves.size()) {
    return std::nullopt;
  }
  if (known_moves == 0) {
    return Position{.turn = record.turn};
  }
  const Move& last = record.moves[known_moves - 1];
  if (last.last_effect > record.effects.size() || last.last_tick > record.last_tick()) {
    return std::nullopt;
  }
  return Position{.turn = record.turn,
                  .moves = known_moves,
                  .effects = last.last_effect,
                  .tick = last.last_tick};
}

bool follows(const Position& start, const Position& tip) {
  const bool opens_a_turn = start.moves == 0 && tip.moves > 0;
  return opens_a_turn ? start.turn == tip.turn.next() : start == tip;
}

bool have_one_cause(const Effect& one, const Effect& other) {
  return one.card == other.card && one.rule == other.rule && one.source == other.source &&
         one.event == other.event;
}

}  // namespace

void RecordWriter::append(BranchId id, const TurnRecord& record, std::size_t known_moves) {
  const BranchRow branch = branches_.row(id);
  const auto refusal = [&](const std::string& reason) {
    return Error(ErrorKind::bad_request,
                 fmt::format("turn {} cannot be added to the branch '{}': {}", record.turn.number,
                             branch.label.name, reason),
                 {.where = database_.label()});
  };
  const Position tip = branches_.tip(branch);
  const std::optional<Position> start = start_of(record, known_moves);
  if (!start || !follows(*start, tip)) {
    throw refusal(fmt::format("it does not go on from the tip, which is move {} of turn {}",
                              tip.moves, tip.turn.number));
  }
  const auto known_changes = static_cast<std::size_t>(start->tick.number);
  if (const auto flaw = flaw_in({.start = *start,
                                 .moves = std::span(record.moves).subspan(known_moves),
                                 .effects = std::span(record.effects).subspan(start->effects),
                                 .changes = std::span(record.changes).subspan(known_changes)})) {
    throw refusal(*flaw);
  }

  const std::int64_t effects = database_.number("SELECT max(id) FROM effect_rows").value_or(0);
  const Addition addition{.branch = branch,
                          .record = record,
                          .start = *start,
                          .effect_offset = effects - stored(start->effects)};
  windows_.turn_to(branch, tip == branch.start());
  database_.run("INSERT OR IGNORE INTO turn_numbers VALUES (?)", record.turn);
  write_moves(addition);
  write_changes(addition);
  lives_.write(branch, record, start->tick);
  dictionary_.flush();
}

void RecordWriter::write_moves(const Addition& addition) {
  std::size_t effects = addition.start.effects;
  for (std::size_t i = addition.start.moves; i < addition.record.moves.size(); ++i) {
    const Move& move = addition.record.moves[i];
    Query insert = database_.query(
        "INSERT INTO move_rows VALUES (NULL, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?)",
        addition.branch.id, addition.record.turn, stored(i + 1), move.kind,
        move.player ? std::optional(dictionary_.intern(*move.player)) : std::nullopt, move.notation,
        move.choice.type());
    dictionary_.add_value(insert, move.choice);
    insert.add_each(addition.effect_offset + stored(effects + 1),
                    stored(move.last_effect - effects), stored(move.last_effect), move.last_tick,
                    static_cast<std::int64_t>(move.hash), move.turn_over);
    insert.next();
    write_effects(addition, database_.connection().getLastInsertRowid(), effects, move.last_effect);
    effects = move.last_effect;
  }
}

void RecordWriter::write_effects(const Addition& addition, std::int64_t move, std::size_t after,
                                 std::size_t last) {
  const Effect* previous = nullptr;
  std::int64_t cause = 0;
  const auto add_row = [&](Query& insert, std::size_t i) {
    const Effect& effect = addition.record.effects[after + i];
    if (previous == nullptr || !have_one_cause(*previous, effect)) {
      cause = dictionary_.causes().intern({effect.rule, effect.card, effect.source, effect.event});
    }
    previous = &effect;
    insert.add(cause);
    insert.add(dictionary_.intern(effect.subject));
    insert.add(effect.parent == 0 ? std::nullopt
                                  : std::optional(addition.effect_offset + stored(effect.parent)));
  };
  insert_effects_.run(database_, last - after, add_row, move);
}

std::vector<std::pair<SlotId, Tick>> RecordWriter::slots_of(const Addition& addition) {
  const TurnRecord& record = addition.record;
  std::vector<std::pair<SlotId, Tick>> slots;
  slots.reserve(static_cast<std::size_t>(record.last_tick().number - addition.start.tick.number));
  // One probe at a birth shows that none of the stats which follow it has a slot yet.
  const EntityId* stranger = nullptr;
  for (Tick tick = addition.start.tick.next(); tick <= record.last_tick(); tick = tick.next()) {
    const Change& change = record.change_at(tick);
    if (stranger == nullptr || *stranger != change.entity) {
      stranger =
          is_birth(change) && dictionary_.is_stranger(change.entity) ? &change.entity : nullptr;
    }
    const InternTable<2>::Texts name{change.entity.name(), change.key};
    slots.emplace_back(stranger != nullptr ? dictionary_.slots().intern_unstored(name)
                                           : dictionary_.slots().intern(name),
                       tick);
  }
  return slots;
}

void RecordWriter::write_changes(const Addition& addition) {
  const TurnRecord& record = addition.record;
  const SlotId last_old_slot(dictionary_.slots().last_id());
  std::vector<std::pair<SlotId, Tick>> order = slots_of(addition);
  // In the order of the table's key, each row goes right after the one before.
  if (!std::ranges::is_sorted(order)) {
    std::ranges::sort(order);
  }
  const auto add_row = [&](Query& insert, std::size_t i) {
    const auto [slot, tick] = order[i];
    const Change& change = record.change_at(tick);
    insert.add_each(slot, tick, addition.effect_offset + stored(change.effect),
                    ChangeTypes::of(change.old_value, change.new_value).code);
    dictionary_.add_value(insert, change.old_value);
    dictionary_.add_value(insert, change.new_value);
    windows_.mark(slot, record.turn, slot > last_old_slot);
  };
  insert_changes_.run(database_, order.size(), add_row, addition.branch.id, record.turn);
}

}  // namespace elsewhen::storage
