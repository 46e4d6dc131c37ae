#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "elsewhen/history.h"

/// What each branch adds to some lines of play.

namespace elsewhen {

/// The first turn in which a branch can have records of its own.
inline Turn first_turn_of(const Branch& branch) {
  return branch.fork ? branch.fork->turn : Turn(0);
}

/// How far each branch is needed, by the lines themselves and by those that inherit from it.
/// Parents come before their children.
std::map<BranchId, Time> stretch_ends(const History& history, const std::vector<Moment>& lines);

/// A move, and where it lies on the branch that recorded it.
struct PlacedMove {
  Move move;
  std::size_t number = 0;  ///< Within its turn.
  Moment start;
  Moment end;
};

/// The moves that the branch itself recorded and that are over by `end`. A root's set-up is always
/// among them.
std::vector<PlacedMove> own_moves(const History& history, const Branch& branch, Time end);

/// The notes on the branch's own moments up to `end`.
std::vector<Note> own_notes(const History& history, const Branch& branch, Time end);

/// A turn with only so many moves, and their effects and changes.
TurnRecord first_moves_of(TurnRecord record, std::size_t count);

}  // namespace elsewhen
