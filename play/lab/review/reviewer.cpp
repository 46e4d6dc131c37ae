#include "elsewhen/reviewer.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/knowledge.h"
#include "elsewhen/question.h"
#include "elsewhen/secrets.h"
#include "elsewhen/solver.h"
#include "elsewhen/standings.h"

#include "comparison.h"

namespace elsewhen {
namespace {

constexpr std::size_t longest_better_line = 8;
constexpr std::size_t longest_refutation = 5;
/// With fewer, the noise is above ten points.
constexpr std::int64_t fewest_iterations = 100;
/// For each position. It is enough for the whole of tic-tac-toe.
constexpr std::int64_t most_moves_to_solve = 30'000;

/// A set-up, a decision or an edit.
struct Act {
  Moment end;  ///< Under the branch that recorded it.
  std::size_t number = 0;
  Move move;
};

std::vector<Act> acts_up_to(const History& history, const Moment& last) {
  std::vector<Act> acts;
  for (Turn turn(0); turn <= last.turn; turn = turn.next()) {
    std::size_t number = 0;
    for (Move& move : history.moves(last.branch, turn)) {
      const Moment end{last.branch, turn, move.last_tick};
      ++number;
      if (move.kind == MoveKind::setup ||
          (move.kind != MoveKind::world && end.time() <= last.time())) {
        acts.push_back({as_recorded(history, end), number, std::move(move)});
      }
    }
  }
  return acts;
}

std::string effort_name(const std::optional<Effort>& effort) {
  if (!effort) {
    return "usual";
  }
  std::string name;
  const auto add = [&name](std::string_view key, const auto& limit) {
    if (limit) {
      name += fmt::format("{}{}={}", name.empty() ? "" : ":", key, *limit);
    }
  };
  add("iterations", effort->iterations);
  add("time", effort->seconds);
  add("moves", effort->moves);
  return name;
}

Effort for_second_look(Effort effort) {
  if (effort.iterations) {
    *effort.iterations *= second_look;
  }
  if (effort.moves) {
    *effort.moves *= second_look;
  }
  if (effort.seconds) {
    *effort.seconds *= second_look;
  }
  return effort;
}

/// Plays the line for as far as the true world allows it, and returns its notations.
std::vector<std::string> play_out(Referee& referee, const std::vector<Decision>& line) {
  std::vector<std::string> notations;
  try {
    for (const Decision& decision : line) {
      if (notations.size() == longest_better_line || !referee.open()) {
        break;
      }
      std::string notation = referee.notation(decision);
      if (referee.judge(notation).decision != decision) {
        break;
      }
      referee.play(decision, notation);
      notations.push_back(std::move(notation));
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::card_failed && error.kind() != ErrorKind::illegal_move) {
      throw;
    }
  }
  return notations;
}

/// None where there is nothing to judge, as for a forfeit.
std::optional<Decision> move_made(Referee& referee, const Act* act) {
  if (act == nullptr || !referee.awaits_decision() || act->move.player != referee.mover()) {
    return std::nullopt;
  }
  const std::optional<Decision> decision = referee.judge(act->move.notation).decision;
  return decision && decision->move != forfeit_move ? decision : std::nullopt;
}

/// Whether one search can speak for all the players.
bool all_see_alike(Referee& referee) {
  const World& world = referee.world();
  return referee.is_finished() ||
         (!referee.has_facades() && world.get(world_entity, keys::together).is_nil() &&
          world.get(world_entity, keys::questions).is_nil());
}

/// Whether the move leads to the same next decision whatever the dice.
bool is_certain(Referee& referee, const Decision& move) {
  if (!all_see_alike(referee)) {
    return false;
  }
  const Knowledge knowledge(referee, referee.mover().value());
  Guess guess(referee.rulebook(), knowledge);
  Referee& scratch = guess.deal(0);
  const std::uint64_t rolls = guess.rolls();
  try {
    scratch.play(move);
    scratch.open();
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    return false;
  }
  return guess.rolls() == rolls;
}

/// A handful of playouts says little, so their mean is drawn towards the mean of all seats.
double tempered_chance(const Assessment& assessment, std::size_t seat) {
  constexpr double doubt = 4;  // In playouts.
  const std::vector<double>& chances = assessment.chances;
  const double level =
      std::reduce(chances.begin(), chances.end()) / static_cast<double>(chances.size());
  const double share =
      assessment.is_proven ? 0 : doubt / (doubt + static_cast<double>(assessment.iterations));
  return std::clamp(std::lerp(chances.at(seat), level, share), 0.0, 1.0);
}

/// What the searches found between two acts.
struct Survey {
  std::vector<WinningChance> chances{};
  Assessment movers{};
  /// The second act, if that is a decision to be judged.
  std::optional<Decision> played{};
};

}  // namespace

class Reviewer::Walk {
public:
  Walk(Match& match, ReviewPlan plan)
      : match_(&match),
        plan_(std::move(plan)),
        assessor_(plan_.seating),
        acts_(acts_up_to(match.history(), plan_.up_to)) {
    if (players_of(match.world_at(acts_.front().end)).empty()) {
      throw Error(ErrorKind::bad_request, "this game has no players, and so no moves to review");
    }
    for (MoveReview& earlier : reviews_up_to(acts_.back().end, all_reviews(match.history()),
                                             match.history().branches())) {
      const Time time = earlier.moment.time();
      earlier_[time] = std::move(earlier);
    }
    for (std::size_t index = 0; index < acts_.size(); ++index) {
      const auto earlier = earlier_.find(acts_[index].end.time());
      if (earlier == earlier_.end() ||
          (plan_.effort && earlier->second.effort != effort_name(plan_.effort))) {
        due_.push_back(index);
      }
    }
  }

  std::size_t moves_left() const { return due_.size(); }

  DraftReview next() {
    const std::size_t index = due_.at(0);
    const Act& act = acts_[index];
    if (!std::exchange(has_solved_, true)) {
      solve_the_end(index > 0 ? index - 1 : 0);
    }
    DraftReview draft{{.moment = act.end,
                       .number = act.number,
                       .player = act.move.player,
                       .notation = act.move.notation,
                       .effort = effort_name(plan_.effort)}};
    const Survey before = act.move.kind == MoveKind::decision ? survey_after(index - 1) : Survey();
    const Survey& after = survey_after(index);
    draft.review.chances = after.chances;
    draft.is_rough = !after.movers.is_proven && after.movers.iterations < fewest_iterations;
    if (before.played) {
      judge(draft, index, before.movers, *before.played,
            after.movers.line.size() <= longest_refutation);
    }
    if (const auto earlier = earlier_.find(act.end.time()); earlier != earlier_.end()) {
      draft.earlier_better_line = earlier->second.judgement.value_or(Judgement()).better_line;
    }
    due_.pop_front();
    return draft;
  }

private:
  /// The position after one move is the one before the next, so each is searched only once.
  const Survey& survey_after(std::size_t index) {
    if (surveyed_ != index) {
      survey_ = survey(index);
      surveyed_ = index;
    }
    return survey_;
  }

  /// The decision that follows an act, or null.
  const Act* decision_after(std::size_t index) const {
    return index + 1 < acts_.size() && acts_[index + 1].move.kind == MoveKind::decision
               ? &acts_[index + 1]
               : nullptr;
  }

  Moment position_after(std::size_t index) const {
    const Act* next = decision_after(index);
    return next != nullptr ? moment_before(match_->history(), next->end, next->number)
                           : acts_[index].end;
  }

  /// Goes backwards for as long as positions can be solved. A search that samples can take a sound
  /// move for a poor one, merely because careless play after it would do badly.
  void solve_the_end(std::size_t first) {
    Solver solver(plan_.seating);
    for (std::size_t index = acts_.size(); index-- > first;) {
      Draft draft(*match_, position_after(index), {});
      if (draft.referee().open()) {
        std::optional<Assessment> solution =
            solver.solve(draft.referee(), most_moves_to_solve,
                         move_made(draft.referee(), decision_after(index)));
        if (!solution) {
          return;
        }
        solved_[index] = std::move(*solution);
      }
      if (acts_[index].move.kind == MoveKind::edit) {
        return;
      }
    }
  }

  Survey survey(std::size_t index) {
    if (const auto& should_stop = plan_.seating.host.should_stop; should_stop && should_stop()) {
      throw Error(ErrorKind::stopped, "the review was stopped");
    }
    Draft draft(*match_, position_after(index), {});
    Referee& referee = draft.referee();
    const bool is_open = referee.open();
    const std::vector<EntityId> players = players_of(referee.world());
    if (!is_open && !referee.is_finished()) {
      return {};  // An edit has taken the players away.
    }
    const EntityId mover = is_open ? player_to_move(referee.world()).value() : players.at(0);
    Survey found{.played = move_made(referee, decision_after(index))};
    found.movers = solved_.contains(index) ? solved_.at(index)
                                           : assess_for_mover(referee, mover, found.played);
    const bool is_shared = all_see_alike(referee);
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      const Assessment own = is_shared || players[seat] == mover
                                 ? found.movers
                                 : assessor_.assess(referee, players[seat], effort());
      found.chances.push_back({players[seat], tempered_chance(own, seat), own.is_proven});
    }
    return found;
  }

  Assessment assess_for_mover(Referee& referee, const EntityId& mover,
                              const std::optional<Decision>& played) {
    Assessment first = assessor_.assess(referee, mover, effort(), played);
    const auto comparison = played ? Comparison::of(first, *played) : std::nullopt;
    if (comparison && comparison->is_suspect()) {
      return assessor_.assess(referee, mover, for_second_look(effort()), played);
    }
    return first;
  }

  /// The draft must have its chances. They are trusted over the search only if `ends_soon`: beside
  /// a long proof, the other moves may look better merely for not being proven yet.
  void judge(DraftReview& draft, std::size_t index, Assessment search, const Decision& played,
             bool ends_soon) {
    std::optional<Comparison> comparison = Comparison::of(search, played);
    if (!comparison) {
      return;
    }
    Draft table(*match_, position_after(index - 1), {});
    Referee& referee = table.referee();
    referee.open();
    const EntityId mover = referee.mover().value();
    // The next search looks a move further, and may have proven what this one could not.
    const auto after = std::ranges::find(draft.review.chances, mover, &WinningChance::player);
    if (ends_soon && !comparison->played.is_proven && after != draft.review.chances.end() &&
        after->is_proven && is_certain(referee, played)) {
      const Assessment::Candidate known{
          .decision = played, .chance = after->chance, .is_proven = true};
      comparison = Comparison::against(search, known);
      if (comparison->loss() > 0 && !comparison->is_proven()) {
        search =
            assessor_.assess(referee, mover, for_second_look(effort()), comparison->best.decision);
        comparison = Comparison::against(search, known);
      }
    }
    const Decision& best = comparison->best.decision;
    draft.review.judgement = {.grade = comparison->grade(),
                              .chance = std::clamp(comparison->played.chance, 0.0, 1.0),
                              .best = referee.notation(best),
                              .best_chance = std::clamp(comparison->best.chance, 0.0, 1.0),
                              .is_proven = comparison->is_proven()};
    if (draft.review.is_mistake()) {
      const bool has_line = !search.line.empty() && search.line.front() == best;
      draft.better_moves = play_out(referee, has_line ? search.line : std::vector{best});
    }
  }

  const Effort& effort() const { return plan_.effort ? *plan_.effort : usual_effort; }

  Match* match_;
  ReviewPlan plan_;
  Assessor assessor_;
  std::vector<Act> acts_;
  std::map<Time, MoveReview> earlier_;
  std::deque<std::size_t> due_;
  bool has_solved_ = false;
  std::map<std::size_t, Assessment> solved_;  ///< The positions after those acts.
  std::optional<std::size_t> surveyed_;
  Survey survey_;
};

Reviewer::Reviewer(Match& match, ReviewPlan plan)
    : walk_(std::make_unique<Walk>(match, std::move(plan))) {}

Reviewer::~Reviewer() = default;

std::size_t Reviewer::moves_left() const {
  return walk_->moves_left();
}

DraftReview Reviewer::next() {
  return walk_->next();
}

}  // namespace elsewhen
