#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/reviewer.h"

/// The side of a review that writes: its rows, and the branches for its better lines.

namespace elsewhen {
namespace {

/// The notation of the first decision that the branch recorded itself. Empty if it has none.
std::string first_decision(const History& history, const Branch& branch) {
  const Time fork = branch.fork.value().time();
  for (Turn turn = fork.turn; turn <= branch.tip.turn; turn = turn.next()) {
    for (const Move& move : history.moves(branch.id, turn)) {
      if (move.kind == MoveKind::decision && Time{turn, move.last_tick} > fork) {
        return move.notation;
      }
    }
  }
  return "";
}

void set_hidden(History& history, BranchId branch, bool hidden) {
  BranchLabel label = history.branch(branch).label;
  label.hidden = hidden;
  history.relabel(branch, label);
}

BranchId branch_for(Match& match, const DraftReview& mistake) {
  History& history = match.history();
  const Moment& end = mistake.review.moment;
  const Moment start = as_recorded(history, moment_before(history, end, mistake.review.number));
  for (const BranchId id : history.forks_at(start)) {
    const Branch branch = history.branch(id);
    if (branch.made_by == MadeBy::review &&
        first_decision(history, branch) == mistake.better_moves.front()) {
      // One that has been the better line all along was hidden by a person.
      set_hidden(history, id, branch.label.hidden && id == mistake.earlier_better_line);
      return id;
    }
  }
  // The name must not give the move away to someone who retries the mistake.
  const std::string name =
      fmt::format("{}-{}-better", history.branch(end.branch).label.name, end.turn.number);
  Draft draft(match, start,
              {history.find_branch(name) ? free_branch_name(history, name) : name, MadeBy::review});
  for (const std::string& notation : mistake.better_moves) {
    draft.referee().play(std::string_view(notation));
  }
  draft.keep();
  return draft.outcome().end.branch;
}

/// Whether another mistake leads there too, or somebody has forked from it or written on it.
bool is_still_wanted(const History& history, BranchId line) {
  const auto leads_there = [line](const MoveReview& review) {
    return review.judgement && review.judgement->better_line == line;
  };
  const auto forks_from_it = [line](const Branch& branch) {
    return branch.fork && branch.fork->parent == line;
  };
  return std::ranges::any_of(all_reviews(history), leads_there) ||
         std::ranges::any_of(history.branches(), forks_from_it) || !history.notes(line).empty();
}

}  // namespace

Moment moment_before(const History& history, const Moment& end_of_move, std::size_t number) {
  const std::vector<Move> moves = history.moves(end_of_move.branch, end_of_move.turn);
  const auto earlier = std::span(moves).first(number - 1);
  // A turn's opening is recorded with its first move.
  if (std::ranges::all_of(earlier, [](const Move& move) { return move.kind == MoveKind::world; })) {
    return end_of_turn(history, end_of_move.branch, end_of_move.turn.previous());
  }
  return {end_of_move.branch, end_of_move.turn, earlier.back().last_tick};
}

void keep_review(Match& match, DraftReview draft) {
  History& history = match.history();
  try {
    if (draft.review.judgement && !draft.better_moves.empty()) {
      const BranchId line = branch_for(match, draft);
      draft.review.judgement->better_line = line;
    }
    put_review(history, draft.review);
    if (draft.earlier_better_line && !is_still_wanted(history, *draft.earlier_better_line)) {
      set_hidden(history, *draft.earlier_better_line, true);
    }
  } catch (...) {
    history.abandon();
    match.timeline().reset();
    throw;
  }
  match.commit();
}

ReviewTally review(Match& match, const ReviewPlan& plan,
                   const std::function<void(const ReviewTally&)>& progress) {
  Reviewer reviewer(match, plan);
  ReviewTally tally{.left = reviewer.moves_left()};
  try {
    while (tally.left > 0) {
      if (progress) {
        progress(tally);
      }
      const DraftReview draft = reviewer.next();
      keep_review(match, draft);
      tally = {tally.reviewed + 1, reviewer.moves_left(), tally.rough + (draft.is_rough ? 1 : 0)};
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::stopped) {
      throw Error(error.kind(), error.cause(),
                  {error.where(), error.advice(),
                   tally.reviewed > 0 ? "The reviews of the moves before it are kept." : ""});
    }
  }
  return tally;
}

}  // namespace elsewhen
