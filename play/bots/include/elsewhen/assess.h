#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "elsewhen/referee.h"
#include "elsewhen/seating.h"

namespace elsewhen {

/// How long a bot thinks. It stops at whichever limit comes first. Without `seconds`, its answer is
/// the same on every run and with any number of threads.
struct Effort {
  std::optional<std::int64_t> iterations{};
  std::optional<double> seconds{};
  /// How many moves it may play in its head, which bounds the time in a game of long matches.
  std::optional<std::int64_t> moves{};
};

/// What `mcts` spends when it is given no budget.
inline constexpr Effort usual_effort{.iterations = 1000, .moves = 20'000};

/// A position as one player can judge it. A chance runs from 0 to 1, and counts a draw as a half.
struct Assessment {
  struct Candidate {
    Decision decision;
    double chance = 0;  ///< The mover's.
    std::int64_t visits = 0;
    bool is_proven = false;  ///< Whether the chance is that of perfect play.
  };

  std::vector<double> chances{};  ///< In seat order.
  bool is_proven = false;
  /// The moves that were tried, best first. Empty unless the viewer may decide now.
  std::vector<Candidate> candidates{};
  /// The best move and the play that is expected to follow it, as far as dice and secrets cannot
  /// change that.
  std::vector<Decision> line{};
  std::int64_t iterations = 0;  ///< Those in which no card failed.
};

/// Monte Carlo tree search. It keeps an interpreter for each of its threads. One thread at a time
/// may use it.
class Assessor {
public:
  explicit Assessor(Seating seating = {});
  Assessor(const Assessor&) = delete;
  Assessor& operator=(const Assessor&) = delete;
  ~Assessor();

  /// The referee must await a decision, or have finished. It is left as it was. `candidate` is
  /// tried even where there are too many legal moves to try them all, and gets a quarter of the
  /// effort however poor it is. Throws an Error if the viewer is no player, if a card runs past a
  /// budget, and for an interruption.
  Assessment assess(Referee& referee, const EntityId& viewer, const Effort& effort,
                    const std::optional<Decision>& candidate = std::nullopt);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace elsewhen
