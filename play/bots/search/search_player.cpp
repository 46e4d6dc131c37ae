#include "search_player.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "elsewhen/bot_dice.h"

#include "alpha_beta.h"
#include "lookahead/crew.h"

namespace elsewhen {
namespace {

/// Dice and secrets are met by searching this many worlds, and taking the mean.
constexpr std::size_t guessed_worlds = 6;

struct RootMove {
  Decision decision;
  std::vector<AlphaBeta> worlds{};
  double score = 0;
};

/// The passes of one decision, each deeper than the last. The root's moves are searched side by
/// side, each with its own table and a bound that is fixed beforehand, so the threads change
/// nothing but the time.
class Deepening {
public:
  Deepening(Referee& referee, const Effort& effort, Crew& crew)
      : allowance_(effort.iterations, {effort.seconds, crew.host().should_stop}),
        is_timed_(effort.seconds.has_value()),
        evaluates_(has_evaluation(referee.rulebook())),
        knowledge_(referee, referee.mover().value()),
        luck_(static_cast<Hash>(
            luck_of("search", referee).between(0, std::numeric_limits<std::int64_t>::max()))),
        crew_(&crew) {
    for (Decision& move : menu_of(referee, Draw(luck_, 0)).moves) {
      moves_.push_back({std::move(move)});
    }
    if (moves_.size() > 1) {
      crew.sit_down(referee.rulebook(), knowledge_);
      guess_at(knowledge_.is_partial() ? guessed_worlds : 1);
    }
  }

  std::optional<Decision> choose(std::int64_t deepest) {
    std::int64_t last_cost = 0;
    for (Reach reach{1, 1}; moves_.size() > 1 && reach.moves <= deepest;) {
      const std::int64_t spent_before = allowance_.spent();
      if (!search_all(reach)) {
        break;
      }
      if (rolled_ && worlds_ == 1) {
        guess_at(guessed_worlds);
        continue;
      }
      const std::int64_t cost = allowance_.spent() - spent_before;
      const double growth =
          last_cost > 0 ? static_cast<double>(cost) / static_cast<double>(last_cost) : 1;
      last_cost = cost;
      // The next pass would be thrown away, as passes seldom grow by less than a quarter of this.
      const bool is_too_dear = !allowance_.affords(static_cast<double>(cost) * growth / 4);
      if (!found_.cut_match_short || is_decided(reach) || is_too_dear) {
        break;
      }
      reach = {reach.moves + 1, reach.turns + (found_.cut_turn_short ? 0 : 1)};
    }
    return moves_.empty() ? std::nullopt : std::optional(moves_.front().decision);
  }

private:
  void guess_at(std::size_t worlds) {
    worlds_ = worlds;
    for (RootMove& move : moves_) {
      while (move.worlds.size() < worlds) {
        move.worlds.emplace_back(knowledge_.viewer(), hash_number(move.worlds.size(), luck_));
      }
    }
  }

  /// Three plies of single moves are searched in full, so no mate in two is missed.
  std::size_t width_at(Reach reach) const {
    if (!evaluates_ || (reach.moves == reach.turns && reach.moves <= 3)) {
      return 0;
    }
    return reach.moves == reach.turns ? 8 : 4;
  }

  bool is_decided(Reach reach) const {
    const double best = moves_.front().score;
    const double tied = worlds_ == 1 ? AlphaBeta::decided : sure;
    // A solitaire may yet be won with a higher score, which only a deeper pass would find.
    const bool is_contest = knowledge_.seen().get(world_entity, keys::players).as_list().size() > 1;
    return is_contest && std::abs(best) >= tied && (best > 0 || width_at(reach) == 0);
  }

  /// In the mean over several worlds, a win counts as this much lead.
  static constexpr double sure = 20;

  /// False if the allowance ran out. Then the order of the moves is that of the last pass, unless
  /// the time was the limit and a better move has been found.
  bool search_all(Reach reach) {
    const AlphaBeta::Pass pass{reach, width_at(reach), &allowance_, reach.moves == 1};
    const bool narrows = pass.width > 0 && std::abs(moves_.front().score) < AlphaBeta::decided;
    const std::size_t count = narrows ? std::min(moves_.size(), 2 * pass.width) : moves_.size();
    std::vector<std::optional<double>> scores(count);
    found_ = {};
    double alpha = -AlphaBeta::win;
    for (std::size_t start = 0; start < count;) {
      const std::size_t end = std::min(count, worlds_ > 1 ? count : (4 * start) + 2);
      search_some(pass, start, std::span(scores).subspan(start, end - start), alpha);
      for (; start < end; ++start) {
        alpha = worlds_ > 1 ? alpha : std::max(alpha, scores[start].value_or(alpha));
      }
    }
    const bool is_whole = pass.must_finish || !allowance_.is_spent();
    if (is_whole || (is_timed_ && scores.front())) {
      for (std::size_t index = 0; index < count; ++index) {
        moves_[index].score = scores[index].value_or(-AlphaBeta::win);
      }
      std::ranges::stable_sort(std::span(moves_).first(count), std::greater(), &RootMove::score);
    }
    return is_whole;
  }

  void search_some(const AlphaBeta::Pass& pass, std::size_t first,
                   std::span<std::optional<double>> scores, double alpha) {
    std::vector<std::optional<AlphaBeta::Finding>> findings(scores.size() * worlds_);
    crew_->run(findings.size(), [&](std::size_t number, Guess& guess) {
      RootMove& move = moves_[first + (number / worlds_)];
      const std::size_t world = number % worlds_;
      try {
        Referee& referee = guess.deal(hash_number(world, luck_));
        const std::uint64_t rolls = guess.rolls();
        findings[number] = move.worlds[world].search(referee, move.decision, pass, alpha);
        if (guess.rolls() != rolls) {
          rolled_ = true;
        }
      } catch (const Error& error) {
        crew_->excuse(error);
        findings[number] = {.score = -AlphaBeta::decided / 2};
      }
    });
    std::ranges::fill(scores, 0.0);
    for (std::size_t number = 0; number < findings.size(); ++number) {
      std::optional<double>& score = scores[number / worlds_];
      const std::optional<AlphaBeta::Finding>& finding = findings[number];
      if (!finding || !score) {
        score.reset();
        continue;
      }
      *score +=
          worlds_ == 1 ? finding->score : tamed(finding->score) / static_cast<double>(worlds_);
      found_.cut_turn_short = found_.cut_turn_short || finding->cut_turn_short;
      found_.cut_match_short = found_.cut_match_short || finding->cut_match_short;
    }
  }

  /// Keeps the order of scores, but lets no one world outweigh the rest.
  static double tamed(double score) {
    const double size = std::abs(score);
    return std::copysign(size >= AlphaBeta::decided ? sure + ((size - AlphaBeta::decided) / 1e4)
                                                    : sure * size / (sure + size),
                         score);
  }

  Allowance allowance_;
  bool is_timed_;
  bool evaluates_;
  Knowledge knowledge_;
  Hash luck_;
  Crew* crew_;
  std::vector<RootMove> moves_;  ///< Best first.
  std::size_t worlds_ = 1;
  std::atomic<bool> rolled_ = false;
  AlphaBeta::Finding found_;
};

}  // namespace

Chooser search_player(const Effort& effort, std::optional<std::int64_t> depth,
                      const Seating& seating) {
  return [effort, depth, crew = std::make_shared<Crew>(seating)](Referee& referee) {
    return Deepening(referee, effort, *crew).choose(depth.value_or(deepest_search));
  };
}

}  // namespace elsewhen
