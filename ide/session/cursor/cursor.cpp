#include "ide/cursor.h"

#include <algorithm>
#include <utility>

#include <QPointer>

#include "elsewhen/branch_names.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "ide/failure.h"
#include "ide/frame_source.h"
#include "ide/reviews.h"
#include "ide/seats.h"
#include "ide/text.h"
#include "ide/visit.h"

namespace elsewhen::ide {
namespace {

/// So that a stray click cannot make a move that a bot is thinking about, or a host has yet to
/// take.
void take_moves_away(Offer& offer) {
  offer.may_decide = false;
  offer.moves.clear();
  offer.openings.clear();
  offer.refusals.clear();
}

Chooser players_for_run(const World& world, const Seats::Choices& bots, const Seating& seating) {
  std::vector<std::string> names;
  for (const EntityId& player : players_of(world)) {
    names.push_back(bots.contains(player) ? bots.at(player) : "random");
  }
  return seat_players(names, names.size(), seating);
}

}  // namespace

void show_source(Cursor& cursor, const Text& source) {
  const QString place = to_qt(source);
  if (const qsizetype colon = place.lastIndexOf(':'); colon > 0) {
    Q_EMIT cursor.source_wanted(place.left(colon), place.mid(colon + 1).toInt());
  }
}

Cursor::Cursor(Document& document, const Moment& start, QObject* parent)
    : QObject(parent),
      document_(&document),
      frames_(new FrameSource(document, this)),
      moment_(start) {
  connect(frames_, &FrameSource::arrived, this, &Cursor::take);
  connect(frames_, &FrameSource::failed, this, [this] {
    effect_steps_ = 0;
    if (frame_) {
      moment_ = frame_->moment;
      Q_EMIT moment_changed();
    } else if (moment_.turn > Turn(0)) {
      step_to(document_->end_of_turn(moment_.branch, Turn(0)));  // Show what can still be read.
    }
  });
  connect(&document, &Document::history_changed, this, &Cursor::keep_up);
  connect(&document, &Document::progressed, this, [this](const Moment& reached) {
    if (follows_act_) {
      move_to(reached);
    }
  });
  // They come before any panel, and so hear of each change first.
  seats_ = new Seats(*this);
  reviews_ = new Reviews(*this);
  for (const auto signal : {&Seats::reseated, &Seats::paused_changed}) {
    connect(seats_, signal, this, [this] {
      if (frame_) {
        ask_for_offer();
      }
    });
  }
  if (const Visit* visit = Visit::of(document)) {
    viewer_ = visit->seat();
    connect(visit, &Visit::said, this, &Cursor::said);
    connect(visit, &Visit::turn_changed, this, [this] {
      drop_offer();
      if (frame_) {
        ask_for_offer();
      }
    });
  }
  move_to(start);
}

void Cursor::move_to(const Moment& moment) {
  const bool moved = std::exchange(moment_, moment) != moment;
  at_tip_ = document_->branch(moment.branch).tip == moment.time();
  frames_->show(moment, viewer_);
  if (moved) {
    if (std::exchange(selection_.effect, 0) != 0) {
      Q_EMIT selection_changed();
    }
    Q_EMIT moment_changed();
  }
}

void Cursor::view_as(const std::optional<EntityId>& viewer) {
  if (viewer != viewer_ && Visit::of(*document_) != nullptr) {
    Q_EMIT said(document_->read_only_reason());
    return;
  }
  if (std::exchange(viewer_, viewer) == viewer) {
    return;
  }
  effect_steps_ = 0;
  select({});
  drop_offer();
  frames_->show(moment_, viewer_);
  Q_EMIT viewer_changed();
}

QString Cursor::name(const Moment& moment) const {
  return document_->name(viewer_ ? document_->end_of_turn(moment.branch, moment.turn) : moment);
}

void Cursor::step_to(const Moment& moment) {
  if (reviews_->conceals(moment.branch)) {
    Q_EMIT said(viewer_
                    ? tr("A better line may turn hidden cards over. View everything to enter it.")
                    : tr("Better lines are hidden during a retry. L shows the answer."));
    return;
  }
  follows_act_ = false;
  effect_steps_ = 0;
  move_to(moment);
}

void Cursor::go(const Moment& moment) {
  if (moment != moment_ && !reviews_->conceals(moment.branch)) {
    visited_.push_back(moment_);
  }
  step_to(moment);
}

void Cursor::go_back() {
  if (!visited_.empty()) {
    const Moment earlier = visited_.back();
    visited_.pop_back();
    step_to(earlier);
  }
}

void Cursor::go_to_effect(const TurnRecord& record, std::size_t effect,
                          std::span<const Tick> true_ticks) {
  const Effect chosen = record.effects.at(effect - 1);
  if (frame_ && &record == frame_->turn.get()) {
    true_ticks = frame_->true_ticks;
  }
  follows_act_ = false;
  move_to({moment_.branch, record.turn,
           true_ticks.empty() ? tick_after(record, effect) : true_ticks[effect - 1]});
  select({.entity = chosen.subject, .effect = effect, .card = chosen.card, .rule = chosen.rule});
}

void Cursor::step_effect(Way way) {
  effect_steps_ += static_cast<int>(way);
  take_effect_steps();
}

void Cursor::take_effect_steps() {
  while (effect_steps_ != 0 && frame_ && frame_->moment.branch == moment_.branch &&
         frame_->moment.turn == moment_.turn && frame_->viewer == viewer_) {
    const std::shared_ptr<const TurnRecord> record = frame_->turn;
    std::size_t current = selection_.effect;
    if (current == 0 && viewer_) {
      const std::vector<Tick>& ticks = frame_->true_ticks;
      current =
          static_cast<std::size_t>(std::ranges::upper_bound(ticks, moment_.tick) - ticks.begin());
    } else if (current == 0 && moment_.tick > Tick(0)) {
      current = record->change_at(std::min(moment_.tick, record->last_tick())).effect;
    }
    const bool on = effect_steps_ > 0;
    if (on ? current < record->effects.size() : current > 1) {
      effect_steps_ -= on ? 1 : -1;
      go_to_effect(*record, on ? current + 1 : current - 1);
      continue;
    }
    const std::optional<Moment> beyond = next_turn(*document_, moment_, on ? Way::on : Way::back);
    if (!beyond) {
      effect_steps_ = 0;
      return;
    }
    // The end of the turn before is its last effect; the next turn's first needs its record.
    effect_steps_ += on ? 0 : 1;
    follows_act_ = false;
    move_to({beyond->branch, beyond->turn, on ? Tick(0) : beyond->tick});
  }
}

void Cursor::drop_offer() {
  if (offer_) {
    offer_.reset();
    Q_EMIT offer_changed();
  }
}

void Cursor::take(const FramePointer& frame) {
  if (frame->viewer != viewer_) {
    return;
  }
  frame_ = frame;
  shown_moves_ =
      viewer_ ? document_->moves(frame->moment.branch, frame->moment.turn) : frame->turn->moves;
  drop_offer();
  Q_EMIT frame_changed();
  take_effect_steps();
  ask_for_offer();
}

void Cursor::ask_for_offer() {
  if (frame_->moment != moment_ || !frame_->game->playable || !player_to_move(*frame_->world)) {
    return;
  }
  const Visit* visit = Visit::of(*document_);
  const std::vector<EntityId> due =
      visit != nullptr ? visit->status().deciding() : std::vector<EntityId>();
  const auto take_offer = [this, visit, at = moment_, viewer = viewer_](const Offer& offer) {
    if (frame_->moment != at || frame_->viewer != viewer || viewer_ != viewer) {
      return;
    }
    offer_ = offer;
    const bool must_wait =
        visit != nullptr ? !visit->may_move() : offer.player && seats_->moves_for(*offer.player);
    if (must_wait) {
      take_moves_away(*offer_);
    }
    Q_EMIT offer_changed();
  };
  const auto job = [take_offer, due, is_guest = visit != nullptr, at = moment_,
                    viewer = viewer_](Match& match) -> Document::Sequel {
    Offer offer = is_guest ? guests_offer_at(match, at, viewer, due) : offer_at(match, at, viewer);
    return [take_offer, offer = std::move(offer)] { take_offer(offer); };
  };
  document_->read(this, "offer", job, [this, at = moment_](const std::exception& failure) {
    if (!is_error(failure, ErrorKind::stopped)) {
      document_->problems().add(problem_from(failure, at));
    }
  });
}

void Cursor::keep_up() {
  const Moment tip = document_->branch(moment_.branch).tip_moment();
  if (document_->is_read_only() && at_tip_) {
    move_to(tip);
    return;
  }
  at_tip_ = tip == moment_;
  // Another window may have added to the turn that is on show.
  if (!follows_act_ && frame_ && frame_->moment == moment_ &&
      shown_moves_ != document_->moves(moment_.branch, moment_.turn)) {
    frames_->show(moment_, viewer_);
  }
}

void Cursor::select(const Selection& selection) {
  if (std::exchange(selection_, selection) != selection) {
    Q_EMIT selection_changed();
  }
}

void Cursor::select_entity(const std::optional<EntityId>& entity, const Key& key) {
  Selection selection = selection_;
  selection.entity = entity;
  selection.key = key;
  select(selection);
}

void Cursor::act(const QString& doing, Act act, QObject* context, Done done) {
  const auto if_alive = [alive = QPointer(context != nullptr ? context : this),
                         done = std::move(done)](const Outcome& outcome) {
    if (alive && done) {
      done(outcome);
    }
  };
  acts_.push_back({doing, std::move(act), if_alive});
  if (acts_.size() == 1) {
    start_next_act();
  }
}

void Cursor::start_next_act() {
  follows_act_ = true;
  document_->write(
      this, acts_.front().doing,
      [this, act = acts_.front().act, at = moment_](Match& match, const Watch& watch) {
        return [this, outcome = act(match, at, watch)] { finish_act(outcome); };
      },
      [this, at = moment_, was_tip = at_tip_](const std::exception& failure) {
        acts_.clear();
        // A run that fails has kept the turns before the failure.
        if (std::exchange(follows_act_, false) && was_tip) {
          move_to(document_->branch(at.branch).tip_moment());
        }
        if (is_error(failure, ErrorKind::stopped)) {
          Q_EMIT said(tr("Stopped."));
        } else if (is_error(failure, ErrorKind::illegal_move)) {
          Q_EMIT said(QString::fromUtf8(failure.what()));
        } else {
          document_->problems().add(problem_from(failure, moment_));
        }
      });
}

void Cursor::finish_act(const Outcome& outcome) {
  if (std::exchange(follows_act_, false)) {
    move_to(outcome.end);
  }
  const QString branch = to_qt(document_->branch(outcome.end.branch).label.name);
  if (outcome.held) {
    drop_offer();  // The frame that is on its way brings the next.
  }
  if (outcome.stopped) {
    Q_EMIT said(tr("Stopped at %1.").arg(name(outcome.end)));
  } else if (outcome.forked) {
    Q_EMIT said(tr("That made a new branch, %1, from %2.").arg(branch, name(outcome.start)));
  } else if (outcome.followed && outcome.end.branch != outcome.start.branch) {
    Q_EMIT said(tr("The branch %1 had made that move already.").arg(branch));
  }
  // `done` may act again, which must wait its turn.
  const Done done = acts_.front().done;
  done(outcome);
  if (!acts_.empty()) {
    acts_.pop_front();
  }
  if (!acts_.empty()) {
    start_next_act();
  }
}

void Cursor::play(const std::string& notation) {
  if (Visit* visit = Visit::of(*document_)) {
    if (at_tip_) {
      visit->play(notation);
    } else {
      Q_EMIT said(tr("A hosted match is played only in the present. End goes there."));
    }
    return;
  }
  if (offer_ && offer_->player && frame_->moment == moment_ && seats_->moves_for(*offer_->player)) {
    Q_EMIT said(tr("That is the bot's move. Pause the bots to make it yourself."));
    return;
  }
  const auto move = [notation, as = viewer_, has_bots = seats_->has_bots()](
                        Match& match, const Moment& at, const Watch& /*watch*/) {
    const Outcome outcome = match.play(at, {notation}, {.as = as});
    const History& history = match.history();
    if (!has_bots || !outcome.followed || outcome.end.branch == at.branch ||
        history.branch(outcome.end.branch).made_by != MadeBy::review) {
      return outcome;
    }
    // Whoever finds a better line's move wants the bot's answer, which it gives only at a tip.
    return match.play(at, {notation},
                      {as, free_branch_name(history, history.branch(at.branch).label.name)});
  };
  act(tr("Moving"), move);
}

void Cursor::edit(const std::vector<Assignment>& edit) {
  act(tr("Editing"), [edit](Match& match, const Moment& at, const Watch& /*watch*/) {
    return match.edit(at, edit);
  });
}

void Cursor::run(std::int64_t turns) {
  Seats::Choices bots;
  for (const EntityId& player : frame_ ? players_of(*frame_->world) : std::vector<EntityId>()) {
    if (const std::string bot = seats_->bot_of(player); !bot.empty()) {
      bots[player] = bot;
    }
  }
  const auto warn = [problems = &document_->problems()](std::string_view line) {
    QMetaObject::invokeMethod(
        problems, [problems, text = to_qt(line)] { problems->add({text}); }, Qt::QueuedConnection);
  };
  act(tr("Running"), [turns, bots, warn](Match& match, const Moment& at, const Watch& watch) {
    const Chooser players = bots.empty()
                                ? random_player()
                                : players_for_run(match.world_at(at), bots,
                                                  {.host = match.shelf().host(), .warn = warn});
    return match.run(at, {.turns = turns, .players = players, .watch = watch});
  });
}

void Cursor::step_rule() {
  act(tr("Stepping"),
      [](Match& match, const Moment& at, const Watch& /*watch*/) { return match.step(at); });
}

}  // namespace elsewhen::ide
