#pragma once

#include <cstddef>
#include <iterator>
#include <map>
#include <vector>

#include "elsewhen/history.h"

/// What each branch adds to some lines of play.

namespace elsewhen {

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

/// A node of one of the records that an export writes. Node 0 is its root.
struct Spot {
  std::size_t record = 0;
  std::size_t node = 0;
};

/// Where a branch's moments are in the records.
class Route {
public:
  explicit Route(Spot start) : start_(start) {}

  /// The moments after `time` are at the spot. Times must rise.
  void add(Time time, Spot spot) { stops_.emplace(time, spot); }

  Spot at(Time time) const {
    const auto later = stops_.lower_bound(time);
    return later == stops_.begin() ? start_ : std::prev(later)->second;
  }

private:
  Spot start_;
  std::map<Time, Spot> stops_;
};

/// A turn with only so many moves, and their effects and changes.
TurnRecord first_moves_of(TurnRecord record, std::size_t count);

}  // namespace elsewhen
