#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/lineup.h"
#include "elsewhen/protocol.h"

namespace elsewhen::net {

/// The match as a host plays it. It knows nothing of connections.
class HostedMatch {
public:
  /// Call settle() before anything that speaks of the present.
  HostedMatch(const std::filesystem::path& file, const GameHost& host);

  Match& match() { return match_; }
  Moment tip() const { return match_.history().branch(played_line).tip_moment(); }
  std::shared_ptr<const Rulebook> rules() { return match_.rules_at(tip()); }
  /// Differs from match to match, and tells nothing of one.
  std::string identity();

  /// Records the world's phase up to the next decision. Elsewhere that waits for a turn's first
  /// move, but guests cannot work it out for themselves.
  void settle();
  Turn turn() const { return turn_; }
  bool is_over() const { return deciding_.empty(); }
  const std::vector<EntityId>& deciding() const { return deciding_; }
  bool is_deciding(const EntityId& player) const;
  /// One more than the moves that the player has made, held ones too.
  std::int64_t next_number(const EntityId& player) const;

  // For a player who is deciding.

  void play(const EntityId& player, const std::string& notation);
  MoveList list(const EntityId& player, const std::string& after);
  /// The forfeit, if they have no legal move.
  std::string random_move(const EntityId& player);
  /// The game's move for when time runs out, or the forfeit. Where the game's is not legal, as
  /// during a question, it is one at random.
  std::string move_out_of_time(const EntityId& player);

  /// Adds a comment at the tip.
  void remark(const std::string& text);

private:
  void count_decisions();

  Match match_;
  Turn turn_{};
  std::vector<EntityId> deciding_;
  std::vector<EntityId> holding_;  ///< Those whose sealed moves wait outside the records.
  std::map<EntityId, std::int64_t> decisions_;
  Turn counted_turn_{};
  std::size_t counted_moves_ = 0;
};

}  // namespace elsewhen::net
