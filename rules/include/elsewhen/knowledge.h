#pragma once

#include <cstdint>
#include <memory>

#include "elsewhen/referee.h"

/// What a bot thinks with. Neither class holds the seed, or anything that the viewer's facade
/// hides, but for which cards are unseen.

namespace elsewhen {

/// Of a pile: unseen cards are dealt anew only among the piles that have the same value here.
inline constexpr Key pack_key{"pack"};

/// What one player knows at a point of play. Any number of threads may use it at once.
class Knowledge {
public:
  /// The referee must stay where it is for as long as a Guess plays from this.
  Knowledge(Referee& referee, const EntityId& viewer);

  const EntityId& viewer() const;
  /// The world through the viewer's facade.
  const World& seen() const;
  /// Whether two guesses can differ in more than their dice.
  bool is_partial() const;

private:
  friend class Guess;
  struct Facts;
  std::shared_ptr<const Facts> facts_;
};

/// A scratch table at which play goes on from a player's knowledge, and leaves no record. Each
/// thread needs its own.
class Guess {
public:
  /// The rulebook is the match's own, or one loaded from its source for another thread. It must
  /// outlive the guess.
  Guess(const Rulebook& rulebook, const Knowledge& knowledge);
  Guess(const Guess&) = delete;
  Guess& operator=(const Guess&) = delete;
  ~Guess();

  /// Starts again from a world that fits the knowledge: the unseen cards are dealt anew, and the
  /// game's `guess` runs. Both, and all later dice, follow from `chance`. Where the viewer is one
  /// of several to choose at once, they choose first, and sealed moves are yet to be made.
  Referee& deal(Hash chance);

  /// Until the next deal, movers choose without their facades. That is many times faster, and good
  /// enough for random play.
  void turn_cards_up();

  /// Rises whenever a card draws dice, so that a search can tell which moves are certain.
  std::uint64_t rolls() const;

private:
  struct Table;
  std::unique_ptr<Table> table_;
};

}  // namespace elsewhen
