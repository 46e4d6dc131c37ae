#include <algorithm>

#include "elsewhen/ancestry.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/error.h"
#include "elsewhen/reviewer.h"
#include "elsewhen/standings.h"

#include "ide/reviews.h"
#include "ide/text.h"
#include "ide/viewing.h"

/// Starting a review, and the ways through one: to its mistakes, their better lines and retries.

namespace elsewhen::ide {
namespace {

constexpr const char* retry_opponent = "mcts";

/// A branch that ends just before the mistake. One that an earlier retry left unplayed will do.
Moment fork_before(Match& match, const MoveReview& mistake) {
  const History& history = match.history();
  const Moment start = moment_before(history, mistake.moment, mistake.number);
  if (const std::string why = match.why_not_from(start); !why.empty()) {
    throw Error(ErrorKind::illegal_move, "That move cannot be retried: " + why + ".");
  }
  const std::string name = history.branch(start.branch).label.name + "-" +
                           std::to_string(mistake.moment.turn.number) + "-retry";
  const Moment recorded = as_recorded(history, start);
  for (const BranchId id : history.forks_at(recorded)) {
    if (const Branch branch = history.branch(id);
        branch.tip == start.time() && branch.label.name.starts_with(name)) {
      return branch.tip_moment();
    }
  }
  return match.fork(recorded, history.find_branch(name) ? free_branch_name(history, name) : name)
      .end;
}

}  // namespace

void Reviews::start(std::optional<double> seconds) {
  const Document& document = cursor_->document();
  const FramePointer& frame = cursor_->frame();
  if (document.is_read_only()) {
    Q_EMIT cursor_->said(document.read_only_reason());
  } else if (frame && players_of(*frame->world).empty()) {
    Q_EMIT cursor_->said(tr("This game has no players, and so no moves to review."));
  } else {
    run_->start(cursor_->moment().branch, seconds);
    Q_EMIT cursor_->advantage_wanted();
  }
}

void Reviews::sum_up(bool is_complete) {
  if (!is_complete) {
    Q_EMIT cursor_->said(tr("The review has stopped. What it has found is kept."));
  } else if (run_->moves_done() == 0) {
    Q_EMIT cursor_->said(tr("Every move has been reviewed. Choose more time for a deeper look."));
  } else if (run_->is_rough()) {
    Q_EMIT cursor_->said(
        tr("The review is done, but needs more time to find any but the worst mistakes."));
  } else {
    Q_EMIT cursor_->said(tr("The review is done. B goes to the next mistake."));
  }
}

std::optional<MoveReview> Reviews::next_mistake(Way way) {
  std::vector<MoveReview> mistakes = seen_by(played_line());
  if (mistakes.empty()) {
    Q_EMIT cursor_->advantage_wanted();
    Q_EMIT cursor_->said(tr("This line has not been reviewed yet."));
    return std::nullopt;
  }
  std::erase_if(mistakes, [](const MoveReview& review) { return !review.is_mistake(); });
  if (mistakes.empty()) {
    Q_EMIT cursor_->said(tr("The review has found no mistake on this line."));
    return std::nullopt;
  }
  if (way == Way::back) {
    std::ranges::reverse(mistakes);
  }
  const std::optional<Focus> now = focus();
  const Time here = now ? now->mistake.moment.time() : cursor_->moment().time();
  const auto next = std::ranges::find_if(mistakes, [&](const MoveReview& mistake) {
    return way == Way::on ? mistake.moment.time() > here : mistake.moment.time() < here;
  });
  // A match opens at its end, from where the next mistake to look at is the first.
  return next != mistakes.end() ? *next : mistakes.front();
}

void Reviews::go_to_mistake(Way way) {
  if (const std::optional<MoveReview> mistake = next_mistake(way)) {
    cursor_->go(moment_of(*mistake));
    Q_EMIT cursor_->advantage_wanted();
  }
}

void Reviews::return_to_mistake() {
  if (const std::optional<Focus> now = focus()) {
    cursor_->go(moment_of(now->mistake));
  }
}

void Reviews::enter_better_line() {
  show_answer();
  const std::optional<Focus> now = focus();
  const std::optional<BranchId> line =
      now ? now->mistake.judgement.value_or(Judgement()).better_line : std::nullopt;
  if (!line) {
    Q_EMIT cursor_->said(now ? tr("This file does not have the better line.")
                             : tr("This move has no better line. B goes to the next mistake."));
    return;
  }
  const Document& document = cursor_->document();
  const Time fork = document.branch(*line).fork.value_or(ForkPoint()).time();
  const auto first = next_seen_move(document, {*line, fork.turn, fork.tick}, Way::on);
  cursor_->go(first.value_or(document.branch(*line).tip_moment()));
}

void Reviews::retry() {
  const std::optional<Focus> now = focus();
  const std::optional<MoveReview> mistake =
      now && now->stance != Focus::Stance::retrying ? now->mistake : next_mistake(Way::on);
  if (!mistake) {
    return;
  }
  cursor_->document().write(
      this, tr("Forking"),
      [this, mistake = *mistake, origin = played_line()](Match& match, const Watch& /*watch*/) {
        return [this, mistake, origin, start = fork_before(match, mistake)] {
          cursor_->go(start);
          // The mistake that was handed in may be one whose answer was hidden.
          const auto whole = std::ranges::find(stored_, mistake.moment, &MoveReview::moment);
          begin_retry({start.branch, origin, whole != stored_.end() ? *whole : mistake,
                       retry_ ? retry_->seats_before : cursor_->seats().choices()});
        };
      },
      [this](const std::exception& failure) { Q_EMIT cursor_->said(failure.what()); });
}

void Reviews::begin_retry(const Retry& retry) {
  retry_ = retry;
  Seats& seats = cursor_->seats();
  Seats::Choices choices = seats.choices();
  for (const EntityId& person : seats.people()) {
    choices[person] = retry_opponent;
  }
  choices[retry.mistake.player.value_or(EntityId())] = "";
  seats.set_choices(choices);
  seats.set_paused(false);
  sift();
}

void Reviews::show_answer() {
  if (retry_ && !retry_->shows_answer) {
    retry_->shows_answer = true;
    sift();
  }
}

}  // namespace elsewhen::ide
