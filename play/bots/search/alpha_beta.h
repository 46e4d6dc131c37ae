#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "lookahead/deadline.h"
#include "lookahead/payoffs.h"
#include "lookahead/playing_ahead.h"

namespace elsewhen {

/// A line stops after that many moves, or that many ends of turns.
struct Reach {
  int moves = 0;
  int turns = 0;

  friend bool operator==(const Reach&, const Reach&) = default;
};

/// The moves that all the threads of one search may still play.
class Allowance {
public:
  Allowance(std::optional<std::int64_t> moves, Deadline deadline)
      : most_(moves), deadline_(std::move(deadline)) {}

  void spend(std::int64_t moves) { spent_ += moves; }
  bool is_spent() const { return deadline_.has_passed() || (most_ && spent_ > *most_); }
  bool affords(double moves) const {
    return !most_ || static_cast<double>(spent_) + moves <= static_cast<double>(*most_);
  }
  std::int64_t spent() const { return spent_; }

private:
  std::optional<std::int64_t> most_;
  Deadline deadline_;
  std::atomic<std::int64_t> spent_ = 0;
};

/// Alpha-beta below one of the root's moves, in one guessed world. The player's side maximises and
/// all others minimise. It keeps what it learns for the next, deeper pass.
class AlphaBeta {
public:
  /// Above every evaluation. A win scores a little less for each move that it takes.
  static constexpr double win = 1e9;
  static constexpr double decided = win - 1e4;

  struct Pass {
    Reach reach;
    /// How many of a position's best moves are followed, once all have been scored. 0 for all.
    std::size_t width = 0;
    Allowance* allowance = nullptr;
    bool must_finish = false;
  };

  struct Finding {
    double score = 0;  ///< At most `alpha` means no better than that.
    /// Whether some line stopped in the middle of a turn, and whether some stopped at all.
    bool cut_turn_short = false;
    bool cut_match_short = false;
  };

  AlphaBeta(EntityId player, Hash luck) : player_(std::move(player)), luck_(luck) {}

  /// None if the allowance ran out. The referee is left wherever the search was.
  std::optional<Finding> search(Referee& referee, const Decision& move, const Pass& pass,
                                double alpha);

private:
  struct Scored {
    Decision decision;
    std::optional<double> score{};  ///< For the mover, when it was last searched.
  };

  /// An entry of the transposition table. The bounds hold for that reach, from that pass.
  struct Position {
    std::vector<Scored> moves{};
    Reach reach{};
    double lowest = -win;
    double highest = win;
  };

  double after(const Decision& move, Reach reach, int ply, double alpha, double beta);
  double best_at(Reach reach, int ply, double alpha, double beta);
  double judge(int ply);
  void put_in_order(std::vector<Scored>& moves, int ply) const;
  bool must_stop() const { return pass_.allowance->is_spent() && !pass_.must_finish; }

  EntityId player_;
  Hash luck_;
  std::unordered_map<Hash, Position> positions_;
  /// By ply, the move that last refuted a line.
  std::unordered_map<int, Decision> killers_;

  Referee* referee_ = nullptr;
  Pass pass_;
  Finding finding_;
  bool gave_up_ = false;
};

}  // namespace elsewhen
