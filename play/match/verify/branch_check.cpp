#include "branch_check.h"

#include <algorithm>
#include <utility>

#include "elsewhen/error.h"

#include "lines/stretches.h"
#include "turn_check.h"

namespace elsewhen {
namespace {

std::optional<Footing> footing_before(Match& match, const Branch& branch, Turn first) {
  if (first > first_turn_of(branch)) {
    TurnRecord before = match.history().turn(branch.id, first.previous());
    World world = match.world_at({branch.id, before.turn, before.last_tick()});
    return Footing{std::move(world), std::move(before)};
  }
  return branch.fork ? footing_at(match, *branch.fork) : Footing{};
}

}  // namespace

std::optional<Flaw> check_branch(Match& match, const Branch& branch, Turn first, Checked& checked,
                                 const AfterTurn& after_turn) {
  const Time start = std::max(branch.fork ? branch.fork->time() : Time{}, Time{first, Tick(0)});
  Moment reached{branch.id, start.turn, start.tick};
  try {
    std::optional<Footing> footing = footing_before(match, branch, first);
    if (!footing) {
      return Flaw{"the fork point does not agree with the parent's records", reached};
    }
    std::size_t known_moves = footing->turn.turn == first ? footing->turn.moves.size() : 0;
    TurnCheck check(match, std::move(*footing), [&branch] { return branch.id; });
    for (; reached.turn <= branch.tip.turn; reached = {branch.id, reached.turn.next(), Tick(0)}) {
      const TurnRecord stored =
          match.history().tallied_turn(branch.id, reached.turn, checked.tally);
      const bool was_playing = check.is_playing();
      std::optional<Fault> fault = check.check(stored, std::exchange(known_moves, 0));
      checked.unplayed_branches += was_playing && !check.is_playing() ? 1U : 0U;
      if (fault) {
        return Flaw{std::move(fault->what), Moment{branch.id, reached.turn, fault->tick}};
      }
      if (!after_turn(stored, check.world())) {
        break;
      }
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    return Flaw{error.what(), reached};
  }
  return std::nullopt;
}

}  // namespace elsewhen
