#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "elsewhen/match.h"
#include "elsewhen/study.h"

namespace elsewhen::lab {

/// The bot that takes a player's seat if the designer names none.
std::string own_bot(const World& world, const EntityId& player);

/// Looks on at one match, and writes what it sees into its result.
class Observer {
public:
  /// The journal stands where the match starts. All three must outlive the observer.
  Observer(const Study& study, const Journal& journal, MatchResult& result);

  /// Just before the move is made.
  void will_play(const LegalMove& move);
  /// After each move, and each stretch of the world's phase.
  void has_played();
  void sample();
  /// When the match is over, or has run out of turns.
  void conclude();

private:
  struct Use {
    std::int64_t seat = 0;
    bool is_piece = false;  ///< Or else an action card.
    Text name;

    friend std::strong_ordering operator<=>(const Use&, const Use&) = default;
  };

  std::int64_t seat_of(const Value& player) const;
  void note_named(const Value& choice);
  void note_piece(const EntityId& thing);
  void note_placed(const TurnRecord& record, Tick last);
  void read_standings();

  const Study* study_;
  const Journal* journal_;
  MatchResult* result_;
  std::vector<EntityId> players_;
  Turn turn_;
  Journal::Mark seen_;
  std::int64_t mover_ = 0;           ///< The seat whose move is being made.
  std::map<EntityId, Text> pieces_;  ///< What that move has used, with their types.
  std::map<Use, std::int64_t> uses_;
};

}  // namespace elsewhen::lab
