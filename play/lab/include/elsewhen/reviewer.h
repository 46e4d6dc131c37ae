#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/assess.h"
#include "elsewhen/match.h"
#include "elsewhen/review_store.h"

/// Reviewing a match: see `docs/review.md`.

namespace elsewhen {

struct ReviewPlan {
  /// The last moment of the line that is to be reviewed.
  Moment up_to;
  /// For each position. With it, a move that was reviewed with another is reviewed again. Without
  /// it, the usual one goes to the moves that have no review yet.
  std::optional<Effort> effort{};
  Seating seating{};
};

/// The review of one move, before it is kept.
struct DraftReview {
  MoveReview review;
  /// The notations of the line that should have been played, if the move is a mistake.
  std::vector<std::string> better_moves{};
  std::optional<BranchId> earlier_better_line{};
  /// Whether the search was too short to find any but the worst mistakes.
  bool is_rough = false;
};

/// Goes through a line move by move. It only reads, so a match can be written while it thinks.
class Reviewer {
public:
  /// The match must outlive it. Throws an Error if the game has no players.
  Reviewer(Match& match, ReviewPlan plan);
  Reviewer(const Reviewer&) = delete;
  Reviewer& operator=(const Reviewer&) = delete;
  ~Reviewer();

  std::size_t moves_left() const;
  /// There must be one left. Throws ErrorKind::stopped if the seating's host stops it.
  DraftReview next();

private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

/// Stores a review and its better line, and commits. A branch that an earlier review made is used
/// again if it starts with the same move, and is otherwise hidden, as branches cannot be removed.
void keep_review(Match& match, DraftReview draft);

struct ReviewTally {
  std::size_t reviewed = 0;
  std::size_t left = 0;   ///< Above zero if it was stopped.
  std::size_t rough = 0;  ///< Of those that were reviewed: see DraftReview::is_rough.
};

/// Reviews a line, and keeps each move's review as soon as it is made. `progress` is called before
/// each. A stop is no Error.
ReviewTally review(Match& match, const ReviewPlan& plan,
                   const std::function<void(const ReviewTally&)>& progress = {});

/// Where the player stood who made that move: a move from there takes its place.
Moment moment_before(const History& history, const Moment& end_of_move, std::size_t number);

}  // namespace elsewhen
