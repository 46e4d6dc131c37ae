#include "turn_clock.h"

#include <QTimer>

#include "elsewhen/forfeit.h"

#include "ide/controls.h"
#include "ide/icons.h"

#include "moves/open_turn.h"
#include "moves/playability.h"
#include "paint/fixed_colours.h"

namespace elsewhen::ide {

TurnClock::TurnClock(Cursor& cursor) : cursor_(&cursor), timer_(new QTimer(this)) {
  setObjectName("clock");
  setAccessibleName(tr("Turn clock"));
  setToolTip(tr("Play with a turn clock. It stops while you look at the past."));
  setIcon(line_icon("M12 6A7.5 7.5 0 1 0 12.01 6M12 9.5V13.5L14.5 15M9.5 3H14.5"));
  setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  setFocusPolicy(Qt::TabFocus);
  setCheckable(true);
  setEnabled(!cursor.document().is_read_only());
  timer_->setInterval(100);
  connect(timer_, &QTimer::timeout, this, &TurnClock::count_down);
  connect(this, &QToolButton::toggled, this, [this] {
    turn_.reset();
    follow_cursor();
  });
  connect(&cursor, &Cursor::offer_changed, this, &TurnClock::follow_cursor);
  connect(&cursor, &Cursor::moment_changed, this, &TurnClock::follow_cursor);
  connect(&cursor.document(), &Document::history_changed, this, &TurnClock::follow_cursor);
}

void TurnClock::follow_cursor() {
  const FramePointer& frame = cursor_->frame();
  const std::optional<Offer>& offer = cursor_->offer();
  const Moment& here = cursor_->moment();
  if (timer_->isActive()) {
    left_ -= std::chrono::milliseconds(since_counted_.restart());
  }
  timer_->stop();
  const std::optional<Clock> clock = frame ? frame->game->clock : std::nullopt;
  const bool is_live = isChecked() && is_in_the_present(*cursor_) && why_frozen(*cursor_).isEmpty();
  if (is_live && clock && offer && offer->may_decide && frame->moment == here) {
    const std::pair turn(here.branch, offer->turn);
    if (std::exchange(turn_, turn) != turn) {
      left_ = std::chrono::seconds(clock->seconds);
      has_run_out_ = false;
    }
    if (!has_run_out_) {
      since_counted_.start();
      timer_->start();
    }
  }
  show_time();
}

void TurnClock::count_down() {
  left_ -= std::chrono::milliseconds(since_counted_.restart());
  show_time();
  // A move that is on its way may end the turn, and the time-out would then cost the next player's.
  if (left_.count() <= 0 && cursor_->document().doing().isEmpty()) {
    has_run_out_ = true;
    timer_->stop();
    time_out();
  }
}

void TurnClock::show_time() {
  constexpr double hurry = 10;
  const bool is_set = isChecked() && turn_;
  setText(is_set ? minutes_and_seconds(left_.count()) : QString());
  const QString sheet =
      is_set && left_.count() <= hurry
          ? "QToolButton { color: white; background: " + too_dear_colour.name() + " }"
          : QString();
  if (sheet != styleSheet()) {
    setStyleSheet(sheet);
  }
}

void TurnClock::time_out() {
  const std::optional<Clock>& clock = cursor_->frame()->game->clock;
  if (!clock) {
    return;
  }
  Q_EMIT cursor_->said(tr("The time for that turn ran out."));
  cursor_->act(tr("Moving"), [move = clock->move](Match& match, const Moment& at, const Watch&) {
    const std::string notation = move == forfeit_move
                                     ? write_forfeit("out of time")
                                     : OpenTurn(match, at).referee().notation({move});
    return match.play(at, {notation});
  });
}

}  // namespace elsewhen::ide
