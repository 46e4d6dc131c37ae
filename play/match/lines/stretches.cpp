#include "stretches.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "elsewhen/ancestry.h"

namespace elsewhen {

std::map<BranchId, Time> stretch_ends(const History& history, const std::vector<Moment>& lines) {
  std::map<BranchId, Time> ends;
  for (Moment line : lines) {
    if (const auto fork = history.branch(line.branch).fork; fork && line.time() < fork->time()) {
      line = as_recorded(history, line);
    }
    for (std::optional<Moment> part = line; part;) {
      const auto [end, is_new] = ends.try_emplace(part->branch, part->time());
      end->second = std::max(end->second, part->time());
      const auto fork = is_new ? history.branch(part->branch).fork : std::nullopt;
      part = fork ? std::optional(Moment{fork->parent, fork->turn, fork->tick}) : std::nullopt;
    }
  }
  return ends;
}

std::vector<PlacedMove> own_moves(const History& history, const Branch& branch, Time end) {
  std::vector<PlacedMove> placed;
  std::size_t inherited = branch.fork ? branch.fork->moves : 0;
  for (Turn turn = first_turn_of(branch); turn <= end.turn; turn = turn.next()) {
    Moment start{branch.id, turn, Tick(0)};
    std::size_t number = 0;
    for (Move& move : history.moves(branch.id, turn)) {
      const Moment after{branch.id, turn, move.last_tick};
      if (++number > inherited && (after.time() <= end || move.kind == MoveKind::setup)) {
        placed.push_back({std::move(move), number, start, after});
      }
      start = after;
    }
    inherited = 0;
  }
  return placed;
}

std::vector<Note> own_notes(const History& history, const Branch& branch, Time end) {
  std::vector<Note> notes = history.notes(branch.id);
  std::erase_if(notes, [end](const Note& note) {
    return note.moment.time() > end || note.kind == note_kinds::sealed;
  });
  return notes;
}

TurnRecord first_moves_of(TurnRecord record, std::size_t count) {
  record.moves.resize(count);
  const Move last = count > 0 ? record.moves.back() : Move{};
  record.effects.resize(last.last_effect);
  record.changes.resize(static_cast<std::size_t>(last.last_tick.number));
  return record;
}

}  // namespace elsewhen
