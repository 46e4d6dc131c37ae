#include "ide/reviews.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ide/text.h"
#include "ide/viewing.h"

/// What a window knows of the reviews. The ways through them are in reviews_commands.cpp.

namespace elsewhen::ide {
namespace {

bool descends_from(const Document& document, BranchId branch, BranchId ancestor) {
  while (branch > ancestor) {
    const std::optional<ForkPoint>& fork = document.branch(branch).fork;
    branch = fork ? fork->parent : BranchId();
  }
  return branch == ancestor;
}

void drop_answer(Judgement& judgement) {
  judgement.best.clear();
  judgement.better_line.reset();
}

}  // namespace

QString percent_of(double chance) {
  return QString::number(std::lround(100 * chance)) + '%';
}

Reviews::Reviews(Cursor& cursor)
    : QObject(&cursor),
      cursor_(&cursor),
      run_(new ReviewRun(cursor.document(), this)),
      line_(cursor.moment().branch) {
  connect(&cursor.document(), &Document::notes_changed, this, &Reviews::load);
  connect(&cursor.document(), &Document::history_changed, this, [this] {
    if (!stored_.empty()) {
      sift();
    }
  });
  connect(&cursor, &Cursor::viewer_changed, this, &Reviews::sift);
  connect(&cursor, &Cursor::moment_changed, this, &Reviews::follow_cursor);
  connect(run_, &ReviewRun::ended, this, &Reviews::sum_up);
  load();
}

void Reviews::load() {
  cursor_->document().read(this, "reviews", [this](Match& match) {
    return [this, stored = all_reviews(match.history())] {
      if (std::exchange(stored_, stored) != stored) {
        sift();
      }
    };
  });
}

void Reviews::sift() {
  const BranchId newest = cursor_->document().branches().back().id;
  shown_ = stored_;
  if (const std::optional<EntityId>& viewer = cursor_->viewer()) {
    veil_reviews(shown_, *viewer);
  }
  for (MoveReview& review : shown_) {
    if (!review.judgement) {
      continue;
    }
    if (retry_ && !retry_->shows_answer && review.moment == retry_->mistake.moment) {
      drop_answer(*review.judgement);
    } else if (review.judgement->better_line > newest) {
      review.judgement->better_line.reset();  // The document has yet to hear of it.
    }
  }
  choose_line();
  of_line_ = seen_by(line_);
  Q_EMIT changed();
}

std::vector<MoveReview> Reviews::seen_by(BranchId branch) const {
  const Document& document = cursor_->document();
  return reviews_up_to(document.branch(branch).tip_moment(), shown_, document.branches());
}

void Reviews::follow_cursor() {
  if (retry_ && !descends_from(cursor_->document(), cursor_->moment().branch, retry_->branch)) {
    const Seats::Choices before = retry_->seats_before;
    retry_.reset();
    cursor_->seats().set_choices(before);
    sift();
  } else if (choose_line() && !stored_.empty()) {
    sift();
  }
}

/// Returns whether it is another.
bool Reviews::choose_line() {
  BranchId line = cursor_->moment().branch;
  if (const MoveReview* mistake = mistake_of(line)) {
    const std::vector<MoveReview> so_far = seen_by(line_);
    const bool has_it = std::ranges::count(so_far, mistake->moment, &MoveReview::moment) > 0;
    line = has_it ? line_ : mistake->moment.branch;
  }
  return std::exchange(line_, line) != line;
}

/// Null once the better line has a review of its own.
const MoveReview* Reviews::mistake_of(BranchId better_line) const {
  if (cursor_->document().branch(better_line).made_by != MadeBy::review) {
    return nullptr;
  }
  const MoveReview* found = nullptr;
  for (const MoveReview& review : shown_) {
    if (review.moment.branch == better_line) {
      return nullptr;
    }
    if (review.judgement && review.judgement->better_line == better_line &&
        (found == nullptr || review.moment.branch == line_)) {
      found = &review;
    }
  }
  return found;
}

const MoveReview* Reviews::mistake_in(BranchId branch, const Time& after, const Time& until) const {
  const auto beyond = [&](const Time& time) {
    return std::ranges::upper_bound(
        shown_, std::pair(branch, time), {},
        [](const MoveReview& each) { return std::pair(each.moment.branch, each.moment.time()); });
  };
  const MoveReview* found = nullptr;
  for (auto review = beyond(after), end = beyond(until); review < end; ++review) {
    found = review->is_mistake() ? &*review : found;
  }
  return found;
}

const MoveReview* Reviews::reached() const {
  const Moment& here = cursor_->moment();
  Time time = here.time();
  if (const auto& fork = cursor_->document().branch(here.branch).fork;
      fork && here.branch != line_) {
    time = std::min(time, fork->time());
  }
  const auto later = std::ranges::upper_bound(
      of_line_, time, {}, [](const MoveReview& review) { return review.moment.time(); });
  return later == of_line_.begin() ? nullptr : &*std::prev(later);
}

std::optional<Reviews::Focus> Reviews::focus() const {
  const Moment& here = cursor_->moment();
  if (retry_) {
    const auto shown = std::ranges::find(shown_, retry_->mistake.moment, &MoveReview::moment);
    if (shown != shown_.end() && shown->is_mistake()) {
      return Focus{Focus::Stance::retrying, *shown};
    }
  }
  const std::optional<ForkPoint>& fork = cursor_->document().branch(here.branch).fork;
  if (const MoveReview* mistake = mistake_of(here.branch);
      mistake != nullptr && fork && here.time() > fork->time()) {
    return Focus{Focus::Stance::in_better_line, *mistake};
  }
  const MoveReview* last = reached();
  if (last != nullptr && last->is_mistake() && here.time() <= moment_of(*last).time()) {
    return Focus{Focus::Stance::at_mistake, *last};
  }
  return std::nullopt;
}

bool Reviews::conceals(BranchId branch) const {
  const Document& document = cursor_->document();
  if (document.branch(branch).made_by != MadeBy::review ||
      descends_from(document, cursor_->moment().branch, branch)) {
    return false;
  }
  // Even a viewer's own better line is played with the true cards, and may turn them over. And the
  // better line of the next move often starts with the answer to this one.
  return cursor_->viewer() || (retry_ && !retry_->shows_answer);
}

bool Reviews::is_answer(const std::string& notation) const {
  return retry_ && retry_->mistake.judgement.value_or(Judgement()).best == notation;
}

Moment Reviews::moment_of(const MoveReview& review) const {
  Moment moment{played_line(), review.moment.turn, review.moment.tick};
  const std::vector<Move> moves = cursor_->document().moves(moment.branch, moment.turn);
  for (std::size_t next = review.number; next < moves.size() && moves[next].kind == MoveKind::world;
       ++next) {
    moment.tick = moves[next].last_tick;
  }
  return moment;
}

QString Reviews::verdict_on(const MoveReview& mistake) const {
  const Judgement judgement = mistake.judgement.value_or(Judgement());
  const QString grade = capitalised(to_qt(grade_name(judgement.grade)));
  return tr("%1: %2 leaves %3 a chance of %4, where %5 gives %6.")
      .arg(grade, to_qt(mistake.notation),
           viewer_title(*cursor_, mistake.player.value_or(EntityId())),
           percent_of(judgement.chance),
           judgement.best.empty() ? tr("another move") : to_qt(judgement.best),
           percent_of(judgement.best_chance));
}

}  // namespace elsewhen::ide
