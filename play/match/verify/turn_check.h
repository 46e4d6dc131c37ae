#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "elsewhen/match.h"
#include "elsewhen/sitting.h"

namespace elsewhen {

/// What is wrong in a turn, and at which tick.
struct Fault {
  Tick tick;
  std::string what;
  std::size_t sound_moves = 0;  ///< How many at the start of the turn are right in every part.
};

/// A turn as far as a line has come in it, and the world at that point.
struct Footing {
  World world{};
  TurnRecord turn{};
};

/// Where a branch with that fork point starts, by its parent's records. None if they disagree.
std::optional<Footing> footing_at(Match& match, const ForkPoint& fork);

/// Plays stored turns again, one after the other, and compares them with what comes out.
class TurnCheck {
public:
  /// `line` is the branch of the match whose past the cards see.
  TurnCheck(Match& match, Footing footing, MatchArchive::Line line);
  TurnCheck(const TurnCheck&) = delete;
  TurnCheck& operator=(const TurnCheck&) = delete;

  /// `stored` is the rest of the footing's turn, after `known_moves`, or else the next turn.
  /// Throws only if the host stops a card or the disk fails.
  std::optional<Fault> check(const TurnRecord& stored, std::size_t known_moves);

  const World& world() const { return world_; }
  /// False from the first turn that needs cards in C++ which this program lacks. From there on the
  /// records are only checked against each other.
  bool is_playing() const { return playing_; }
  /// What playing the last turn gave, even if that differs. Null if it never got that far.
  const TurnRecord* replayed(Turn turn) const;

private:
  bool can_play(const TurnRecord& stored, std::size_t known_moves) const;
  std::optional<Fault> play(const TurnRecord& stored, std::size_t index);

  RuleShelf* shelf_;
  World world_;
  Journal journal_;
  Sitting sitting_;
  bool playing_ = true;
  Tick reached_;
};

}  // namespace elsewhen
