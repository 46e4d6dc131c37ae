#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "elsewhen/review_store.h"

#include "ide/cursor.h"
#include "ide/review_run.h"
#include "ide/seats.h"

namespace elsewhen::ide {

/// What reviews have found, as far as one window may show it, and the ways through it. A viewer
/// gets only their own chances and mistakes, and whoever retries a mistake does not get its answer.
class Reviews : public QObject {
  Q_OBJECT

public:
  /// The mistake that the cursor is at, or has left the played line at.
  struct Focus {
    enum class Stance : std::uint8_t { at_mistake, in_better_line, retrying };

    Stance stance = Stance::at_mistake;
    MoveReview mistake;
  };

  explicit Reviews(Cursor& cursor);

  ReviewRun& run() const { return *run_; }

  /// The cursor's branch, but on a better line the branch that has the mistake.
  BranchId line() const { return line_; }
  /// Oldest first. Like the pointers below, it is valid until changed().
  const std::vector<MoveReview>& of_line() const { return of_line_; }
  /// The last that the branch itself recorded after one time and up to another, or null.
  const MoveReview* mistake_in(BranchId branch, const Time& after, const Time& until) const;
  /// The last of the line's reviews that the cursor has reached, or null.
  const MoveReview* reached() const;
  std::optional<Focus> focus() const;
  /// Whether a branch would give away an answer or a secret, and so is neither shown nor entered.
  bool conceals(BranchId branch) const;
  /// Whether a move is the better one for the mistake that is being retried.
  bool is_answer(const std::string& notation) const;

  /// Where the cursor goes for one of the line's reviews.
  Moment moment_of(const MoveReview& review) const;
  /// Such as "Blunder: c3 leaves Red 12%, where d4 gives 80%."
  QString verdict_on(const MoveReview& mistake) const;

  // These say why, if they cannot be done.

  /// Reviews the cursor's branch: see ReviewRun::start().
  void start(std::optional<double> seconds = std::nullopt);
  void go_to_mistake(Way way);
  void return_to_mistake();
  void enter_better_line();
  /// Forks just before the focus, or else before the next mistake. Bots take the other seats for as
  /// long as the cursor stays on that branch.
  void retry();
  void show_answer();

Q_SIGNALS:
  void changed();

private:
  struct Retry {
    BranchId branch;
    BranchId origin;
    MoveReview mistake;
    Seats::Choices seats_before;
    bool shows_answer = false;
  };

  void load();
  void sift();
  void follow_cursor();
  bool choose_line();
  const MoveReview* mistake_of(BranchId better_line) const;
  std::vector<MoveReview> seen_by(BranchId branch) const;
  BranchId played_line() const { return retry_ ? retry_->origin : line_; }
  std::optional<MoveReview> next_mistake(Way way);
  void begin_retry(const Retry& retry);
  void sum_up(bool is_complete);

  Cursor* cursor_;
  ReviewRun* run_;
  std::vector<MoveReview> stored_;
  std::vector<MoveReview> shown_;
  BranchId line_;
  std::vector<MoveReview> of_line_;
  std::optional<Retry> retry_;
};

/// "73%".
QString percent_of(double chance);

}  // namespace elsewhen::ide
