#include "elsewhen/solver.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "elsewhen/error.h"
#include "elsewhen/standings.h"

#include "lookahead/crew.h"
#include "lookahead/payoffs.h"
#include "lookahead/playing_ahead.h"

namespace elsewhen {
namespace {

/// Where perfect play leads from a position, and how it starts.
struct Solution {
  Payoffs payoffs{};
  std::int64_t distance = 0;  ///< In moves.
  Decision move{};
  std::optional<Hash> next{};  ///< The position after that move, unless it ends the match.
  /// If not, the search was cut short, and the mover has at least that chance.
  bool is_exact = true;
};

/// Higher is better for the seat: it wins soon, and loses late.
std::pair<double, std::int64_t> merit_of(const Solution& solution, std::size_t seat) {
  const double chance = solution.payoffs[seat].chance;
  return {chance, chance == 1 ? -solution.distance : solution.distance};
}

/// With more, a result can hang on how a side that has lost chooses among its losses.
bool has_two_sides_at_most(const World& world) {
  std::vector<EntityId> players = players_of(world);
  for (int side = 0; side < 2 && !players.empty(); ++side) {
    std::erase_if(players, [&world, first = players.front()](const EntityId& player) {
      return are_allied(world, first, player);
    });
  }
  return players.empty();
}

void put_first(std::vector<Decision>& moves, const Decision& move) {
  std::ranges::stable_partition(moves, [&move](const Decision& each) { return each == move; });
}

/// A chance that no position has.
constexpr double never_enough = 2;

Seating on_one_thread(Seating seating) {
  seating.threads = 1;
  return seating;
}

}  // namespace

class Solver::Search {
public:
  explicit Search(Seating seating) : crew_(on_one_thread(std::move(seating))) {}

  std::optional<Assessment> solve(Referee& referee, std::int64_t most_moves,
                                  const std::optional<Decision>& candidate) {
    if (has_secrets(referee) || !has_two_sides_at_most(referee.world())) {
      return std::nullopt;
    }
    const EntityId mover = referee.mover().value();
    const Knowledge knowledge(referee, mover);
    std::vector<Solution> ways;
    crew_.sit_down(referee.rulebook(), knowledge);
    crew_.run(1, [&](std::size_t /*number*/, Guess& guess) {
      guess_ = &guess;
      moves_left_ = most_moves;
      likeliest_.front() = candidate.value_or(Decision());
      try {
        ways = ways_on(guess.deal(0), 0, never_enough);
      } catch (const Error& error) {
        if (is_interruption(error)) {
          throw;
        }
      }
    });
    if (ways.empty()) {
      return std::nullopt;
    }
    return assessment_of(ways, seat_of(referee.world(), mover));
  }

private:
  static constexpr std::size_t deepest = 100;

  /// Best first, without the moves that were only found to be no better. It stops once the mover
  /// has `enough`, or below the root a win. Empty if it gave up.
  std::vector<Solution> ways_on(Referee& referee, std::size_t depth, double enough) {
    constexpr std::size_t widest = 200;
    if (depth == deepest || has_secrets(referee)) {
      return {};
    }
    std::vector<Decision> moves = referee.legal_moves(widest + 1);
    if (moves.size() > widest) {
      return {};
    }
    put_first(moves, likeliest_.at(depth));
    const std::size_t seat = seat_of(referee.world(), referee.mover().value());
    std::vector<Solution> ways;
    double best = -1;
    for (const Decision& move : moves) {
      std::optional<Solution> way = try_move(referee, move, depth, best);
      if (!way) {
        return {};
      }
      if (way->is_exact) {
        best = std::max(best, way->payoffs[seat].chance);
        ways.push_back(std::move(*way));
      }
      if (best >= enough || (depth > 0 && best == 1)) {
        likeliest_.at(depth) = move;
        break;
      }
    }
    std::ranges::stable_sort(ways, std::greater(),
                             [seat](const Solution& way) { return merit_of(way, seat); });
    return ways;
  }

  /// `to_beat` is the mover's chance by another move. If it gives up, it leaves the referee where
  /// it got to.
  std::optional<Solution> try_move(Referee& referee, const Decision& move, std::size_t depth,
                                   double to_beat) {
    const EntityId mover = referee.mover().value();
    const Referee::Checkpoint before = referee.checkpoint();
    const std::uint64_t rolls = guess_->rolls();
    advance(referee, move);
    if (--moves_left_ < 0 || guess_->rolls() != rolls) {
      return std::nullopt;
    }
    Solution way{.distance = 1, .move = move};
    if (referee.is_finished()) {
      way.payoffs = payoffs_of(referee);
    } else {
      const Hash key = key_of_position(referee);
      const bool is_rival = !are_allied(referee.world(), mover, referee.mover().value());
      const Solution* sequel =
          solution_at(referee, key, depth + 1, is_rival ? 1 - to_beat : never_enough);
      if (sequel == nullptr) {
        return std::nullopt;
      }
      way = {sequel->payoffs, sequel->distance + 1, move, key, sequel->is_exact};
    }
    referee.rewind(before);
    return way;
  }

  /// Null if it gave up.
  const Solution* solution_at(Referee& referee, Hash key, std::size_t depth, double enough) {
    const std::size_t seat = seat_of(referee.world(), referee.mover().value());
    if (const auto known = solved_.find(key);
        known != solved_.end() &&
        (known->second.is_exact || known->second.payoffs[seat].chance >= enough)) {
      return &known->second;
    }
    std::vector<Solution> ways = ways_on(referee, depth, enough);
    if (ways.empty()) {
      return nullptr;
    }
    Solution& solution = solved_[key] = std::move(ways.front());
    const double chance = solution.payoffs[seat].chance;
    solution.is_exact = chance < enough || chance == 1;
    return &solution;
  }

  Assessment assessment_of(const std::vector<Solution>& ways, std::size_t seat) const {
    Assessment assessment{.chances = chances_in(ways.front().payoffs), .is_proven = true};
    for (const Solution& way : ways) {
      assessment.candidates.push_back(
          {.decision = way.move, .chance = way.payoffs[seat].chance, .is_proven = true});
    }
    for (const Solution* way = &ways.front(); way != nullptr;
         way = way->next ? &solved_.at(*way->next) : nullptr) {
      assessment.line.push_back(way->move);
    }
    return assessment;
  }

  Crew crew_;
  Guess* guess_ = nullptr;
  std::int64_t moves_left_ = 0;
  std::unordered_map<Hash, Solution> solved_;
  /// By depth: the move that last cut a search short, and so is tried first.
  std::array<Decision, deepest> likeliest_{};
};

Solver::Solver(Seating seating) : search_(std::make_unique<Search>(std::move(seating))) {}

Solver::~Solver() = default;

std::optional<Assessment> Solver::solve(Referee& referee, std::int64_t most_moves,
                                        const std::optional<Decision>& candidate) {
  return search_->solve(referee, most_moves, candidate);
}

}  // namespace elsewhen
