#include "record_reader.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "index_facts.h"
#include "life_index.h"
#include "record_shape.h"

namespace elsewhen::storage {
namespace {

template <typename Item>
void move_to_end(std::vector<Item>& whole, std::vector<Item>& part) {
  if (whole.empty()) {
    whole = std::move(part);
  } else {
    std::ranges::move(part, std::back_inserter(whole));
  }
}

/// Drops what a child that forks at `fork` does not inherit.
void cut(TurnRecord& record, const ForkPoint& fork, RecordReader::Depth depth) {
  if (fork.moves > record.moves.size()) {
    throw BadRow("a fork lies after the last move of its turn");
  }
  record.moves.resize(fork.moves);
  Move& last = record.moves.back();
  const Move before = fork.moves > 1 ? record.moves[fork.moves - 2] : Move{};
  if (fork.tick < before.last_tick || fork.tick > last.last_tick ||
      fork.effects < before.last_effect || fork.effects > last.last_effect) {
    throw BadRow("a fork lies outside the move that it names");
  }
  last.last_effect = fork.effects;
  last.last_tick = fork.tick;
  last.hash = fork.hash;
  last.turn_over = fork.turn_over;
  if (depth == RecordReader::Depth::changes) {
    record.effects.resize(fork.effects);
    record.changes.resize(static_cast<std::size_t>(fork.tick.number));
    if (!record.changes.empty() && record.changes.back().effect > fork.effects) {
      throw BadRow("a fork inherits a change without its effect");
    }
  }
}

/// The number in its turn of the effect whose row is `id`, which made the change at `tick`.
std::size_t effect_number(const Piece& piece, Tick tick, std::int64_t id) {
  const auto move = std::ranges::lower_bound(piece.moves, tick, {}, &Move::last_tick);
  const auto index = static_cast<std::size_t>(move - piece.moves.begin());
  const std::size_t before = index == 0 ? piece.start.effects : std::prev(move)->last_effect;
  const std::int64_t first = piece.move_rows[index].first_effect;
  if (id < first || id - first >= stored(move->last_effect - before)) {
    throw BadRow(fmt::format("the effect of tick {} is not one of its move's", tick.number));
  }
  return before + static_cast<std::size_t>(id - first) + 1;
}

/// Puts each change at its place, given in `places`, which must name each place once.
void sort_by_tick(Piece& piece, std::vector<std::size_t> places) {
  for (std::size_t i = 0; i < places.size(); ++i) {
    while (places[i] != i) {
      const std::size_t place = places[i];
      if (places[place] == place) {
        throw BadRow(
            fmt::format("tick {} is recorded twice", piece.start.tick.number + stored(place) + 1));
      }
      std::swap(piece.changes[i], piece.changes[place]);
      std::swap(places[i], places[place]);
    }
  }
}

RecordTally tally_of(const Piece& piece) {
  RecordTally tally{.moves = std::ssize(piece.moves),
                    .effects = std::ssize(piece.effects),
                    .changes = std::ssize(piece.changes),
                    .facts = piece.window_facts};
  Time time = piece.start.time();
  for (const Change& change : piece.changes) {
    time.tick = time.tick.next();
    if (is_birth(change) || is_death(change)) {
      tally.facts += life_fact(piece.branch, change.entity.view(), is_birth(change), time);
    }
  }
  return tally;
}

/// Room for rows that a file only claims to have, which may be any number.
std::size_t likely_rows(std::int64_t claimed) {
  constexpr std::int64_t most = 1 << 16;
  return static_cast<std::size_t>(std::clamp<std::int64_t>(claimed, 0, most));
}

}  // namespace

void Piece::move_into(TurnRecord& record) {
  move_to_end(record.moves, moves);
  move_to_end(record.effects, effects);
  move_to_end(record.changes, changes);
}

TurnRecord RecordReader::turn(BranchId id, Turn turn, Depth depth, RecordTally* tally) {
  const BranchRow branch = branches_.row(id);
  branches_.require_turn(branch, turn);
  if (tally != nullptr) {
    dictionary_.mind_spelling();
  }
  try {
    std::vector<BranchRow> sources{branches_.holder(branch, turn)};
    for (auto fork = sources.back().fork; fork && fork->turn == turn; fork = sources.back().fork) {
      sources.push_back(branches_.linked_row(fork->parent));
    }
    TurnRecord record{.turn = turn};
    for (const BranchRow& source : sources | std::views::reverse) {
      if (source.fork && source.fork->turn == turn) {
        cut(record, *source.fork, depth);
      }
      Piece own = piece(source, turn, depth);
      if (tally != nullptr && source.id == id) {
        *tally += tally_of(own);
      }
      own.move_into(record);
    }
    if (record.moves.empty()) {
      throw BadRow("the turn has no moves");
    }
    return record;
  } catch (const BadRow& flaw) {
    throw branches_.damage(branch, turn, flaw);
  }
}

void RecordReader::check_rows(const BranchRow& branch, Turn turn) {
  const Piece outline = piece(branch, turn, Depth::moves);
  if (outline.start.moves + outline.moves.size() == 0) {
    throw BadRow("the turn has no moves");
  }
  if (!rows_add_up(outline)) {
    piece(branch, turn, Depth::changes);  // It says just what is wrong.
    throw BadRow("the turn's rows do not add up");
  }
}

bool RecordReader::rows_add_up(const Piece& piece) {
  std::size_t before = piece.start.effects;
  for (std::size_t i = 0; i < piece.moves.size(); ++i) {
    const auto [move, first] = piece.move_rows[i];
    const std::int64_t effects = stored(piece.moves[i].last_effect - before);
    if (database_.number("SELECT count(*) FROM effect_rows WHERE id BETWEEN ? AND ? AND move = ?",
                         first, first + effects - 1, move) != effects) {
      return false;
    }
    before = piece.moves[i].last_effect;
  }
  return database_.number("SELECT count(*) FROM change_rows WHERE branch = ? AND turn = ?",
                          piece.branch,
                          piece.start.turn) == piece.last_tick().number - piece.start.tick.number;
}

Piece RecordReader::piece(const BranchRow& branch, Turn turn, Depth depth,
                          std::optional<std::size_t> most_moves) {
  Piece piece{.branch = branch.id,
              .start = branch.start().turn == turn ? branch.start() : Position{.turn = turn}};
  read_moves(piece, most_moves);
  if (depth == Depth::changes) {
    read_effects(piece);
    read_changes(piece, !most_moves);
    if (const auto flaw = flaw_in({.start = piece.start,
                                   .moves = piece.moves,
                                   .effects = piece.effects,
                                   .changes = piece.changes})) {
      throw BadRow(*flaw);
    }
  }
  return piece;
}

void RecordReader::read_moves(Piece& piece, std::optional<std::size_t> most) {
  Query row = database_.query(
      "SELECT number, kind, player, notation, choice_type, choice, last_effect, last_tick, hash, "
      "turn_over, id, first_effect, effects FROM move_rows WHERE branch = ? AND turn = ? "
      "ORDER BY number",
      piece.branch, piece.start.turn);
  Position before = piece.start;
  while (piece.moves.size() != most && row.next()) {
    const std::size_t number = before.moves + 1;
    if (row.count(0) != number) {
      throw BadRow(fmt::format("move {} is missing", number));
    }
    Move move{
        .kind = row.enumerator(1, MoveKind::edit),
        .player = row.is_null(2) ? std::nullopt : std::optional(dictionary_.entity(row.integer(2))),
        .notation = row.text_or_empty(3),
        .choice = dictionary_.value(row, 5, row.integer(4)),
        .last_effect = row.count(6),
        .last_tick = Tick(row.natural(7)),
        .hash = static_cast<Hash>(row.integer(8)),
        .turn_over = row.flag(9)};
    if (move.last_effect != before.effects + row.count(12) || move.last_tick < before.tick) {
      throw BadRow(fmt::format("move {} does not go on from what is before it", number));
    }
    if (move.kind == MoveKind::decision && !move.player) {
      throw BadRow(fmt::format("move {} is a decision of no player", number));
    }
    before = {.moves = number, .effects = move.last_effect, .tick = move.last_tick};
    piece.moves.push_back(std::move(move));
    piece.move_rows.push_back({.id = row.integer(10), .first_effect = row.natural(11)});
  }
}

void RecordReader::read_effects(Piece& piece) {
  for (std::size_t i = 0; i < piece.moves.size(); ++i) {
    const Piece::MoveRow& move = piece.move_rows[i];
    const std::size_t before = piece.start.effects + piece.effects.size();
    const std::int64_t end = move.first_effect + stored(piece.moves[i].last_effect - before);
    const auto missing = [&] {
      return BadRow(fmt::format("an effect of move {} is missing", piece.start.moves + i + 1));
    };
    const auto number_of = [&](std::int64_t id) {
      return before + static_cast<std::size_t>(id - move.first_effect) + 1;
    };
    if (piece.effects.empty()) {
      piece.effects.reserve(likely_rows(stored(piece.moves.back().last_effect - before)));
    }
    std::int64_t id = move.first_effect;
    const auto add_effect = [&](const Row& row) {
      if (row.integer(0) != id || row.integer(1) != move.id) {
        throw missing();
      }
      const bool has_parent = !row.is_null(4);
      if (has_parent && row.natural(4) < move.first_effect) {
        throw BadRow(fmt::format("the parent of effect {} is not of its move", number_of(id)));
      }
      const auto& [rule, card, source, event] = dictionary_.causes().texts(row.integer(2));
      piece.effects.push_back({.rule = rule,
                               .card = card,
                               .source = source,
                               .event = event,
                               .subject = dictionary_.entity(row.integer(3)),
                               .parent = has_parent ? number_of(row.natural(4)) : 0});
      ++id;
    };
    database_.scan(database_.query("SELECT visit(id, move, cause, subject, parent) "
                                   "FROM effect_rows WHERE id >= ? AND id < ?",
                                   id, end),
                   add_effect);
    if (id != end) {
      throw missing();
    }
  }
}

void RecordReader::read_changes(Piece& piece, bool has_all_moves) {
  const Tick last = piece.last_tick();
  // The rows come by slot.
  std::vector<std::size_t> places;
  places.reserve(likely_rows(last.number - piece.start.tick.number));
  piece.changes.reserve(places.capacity());
  std::optional<SlotId> last_slot;
  const auto add_change = [&](const Row& row) {
    const Tick tick(row.integer(0));
    if (tick <= piece.start.tick || tick > last) {
      if (!has_all_moves) {
        return;
      }
      throw BadRow(fmt::format("the change at tick {} belongs to no move", tick.number));
    }
    const ChangeTypes types = ChangeTypes::in(row, 3);
    const SlotId slot(row.integer(1));
    const auto& [entity, key] = dictionary_.slots().texts(slot.number);
    piece.changes.push_back({.entity = EntityId(entity),
                             .key = key,
                             .old_value = dictionary_.value(row, 4, types.old_type()),
                             .new_value = dictionary_.value(row, 5, types.new_type()),
                             .effect = effect_number(piece, tick, row.integer(2))});
    places.push_back(static_cast<std::size_t>(tick.number - piece.start.tick.number - 1));
    if (std::exchange(last_slot, slot) != slot) {
      piece.window_facts += window_fact(piece.branch, slot, piece.start.turn);
    }
  };
  database_.scan(database_.query("SELECT visit(tick, slot, effect, types, old, new) "
                                 "FROM change_rows WHERE branch = ? AND turn = ?",
                                 piece.branch, piece.start.turn),
                 add_change);
  if (stored(places.size()) < last.number - piece.start.tick.number) {
    std::ranges::sort(places);
    std::size_t gap = 0;
    for (const std::size_t place : places) {
      gap += place == gap ? 1 : 0;
    }
    throw BadRow(fmt::format("tick {} is missing", piece.start.tick.number + stored(gap) + 1));
  }
  sort_by_tick(piece, std::move(places));
}

}  // namespace elsewhen::storage
