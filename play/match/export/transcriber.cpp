#include "transcriber.h"

#include <iterator>
#include <map>
#include <utility>

namespace elsewhen {

/// Where a branch's moments are in the records.
class Transcriber::Route {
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

std::string Transcriber::transcribe(const std::vector<Moment>& lines) {
  const History& history = match_->history();
  std::map<BranchId, Route> routes;
  for (const auto& [id, end] : stretch_ends(history, lines)) {
    const Branch branch = history.branch(id);
    const std::vector<PlacedMove> moves = own_moves(history, branch, end);
    Spot spot = branch.fork ? routes.at(branch.fork->parent).at(branch.fork->time())
                            : add_root(branch, moves.front().end);
    Route route(spot);
    for (const PlacedMove& placed : moves) {
      spot = add_move(spot, placed);
      route.add(placed.start.time(), spot);
    }
    for (const Note& note : own_notes(history, branch, end)) {
      annotate(route.at(note.moment.time()), note);
    }
    routes.emplace(id, std::move(route));
  }
  return finish();
}

}  // namespace elsewhen
