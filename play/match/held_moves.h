#pragma once

#include <map>
#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// Sealed moves that came before those of earlier seats. They wait in notes on the moment that play
/// has reached, so that the records do not depend on the order of arrival.
class HeldMoves {
public:
  HeldMoves(History& history, const Moment& at);

  bool has(const EntityId& player) const { return notations_.contains(player); }
  bool empty() const { return notations_.empty(); }
  void add(const EntityId& player, std::string notation);

  /// Makes the move of the player to move, if it is here. Returns whether it was.
  bool play_next(Referee& referee);
  /// Leaves those that are still here at that moment instead. A branch that has not gone on keeps
  /// its own. Match::commit() makes it last.
  void leave_at(const Moment& moment);

private:
  bool is_a_tip() const;

  History* history_;
  Moment moment_;
  std::vector<NoteId> notes_;
  std::map<EntityId, std::string> notations_;
};

}  // namespace elsewhen
