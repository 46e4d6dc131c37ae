#pragma once

#include <cstddef>

#include "elsewhen/look.h"
#include "elsewhen/match_copy.h"

#include "console/console.h"

namespace elsewhen::cli {

/// Tells the moves of a hosted match as they come, from where the copy stood at first.
class Commentary {
public:
  /// The copy and the console must outlive it.
  Commentary(const net::MatchCopy& copy, const GameHost& host, Console& console);

  /// Tells all that the copy has gained since the last call.
  void catch_up();

private:
  void tell_move(const World& world, const TurnRecord& record, std::size_t number);

  const net::MatchCopy* copy_;
  Console* console_;
  Match match_;
  Look look_;
  Turn told_turn_;
  std::size_t told_moves_;  ///< Of that turn.
  Moment told_at_{};
};

}  // namespace elsewhen::cli
