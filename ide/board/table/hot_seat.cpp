#include "hot_seat.h"

#include <algorithm>

#include <QHBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/seats.h"
#include "ide/visit.h"

#include "curtain.h"
#include "moves/playability.h"
#include "paint/player_colour.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

/// The offer knows it better, but by then a frame with everything in it would be on the screen.
bool has_secrets(const World& world) {
  return world.has_piles() ||
         std::ranges::any_of(world.all(kinds::rule), [&](const EntityId& rule) {
           return world.get(rule, keys::when) == Value(events::view);
         });
}

QString occasion_of(const Offer& offer, const World& world) {
  if (offer.question) {
    return QObject::tr("There is a question to answer.");
  }
  return is_sealing(world) ? QObject::tr("Each player chooses unseen.")
                           : QObject::tr("Turn %1").arg(offer.turn.number);
}

}  // namespace

HotSeat::HotSeat(Cursor& cursor)
    : cursor_(&cursor),
      switch_(tool_button(line_icon("M3 4H21M5 4V20H8C8 15 12 11 12 4C12 11 16 15 16 20H19V4"),
                          tr("Hot seat"), {})),
      pass_(new QPushButton) {
  switch_->setObjectName("hot_seat");
  switch_->setCheckable(true);
  switch_->setToolTip(
      tr("Show only what the player who must decide can see,\n"
         "with a curtain for passing the screen"));
  pass_->setObjectName("pass_screen");
  pass_->setProperty("role", "primary");
  pass_->setFocusPolicy(Qt::TabFocus);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(pass_);
  row->addWidget(switch_);
  pass_->hide();
  hide();
  if (Visit::of(cursor.document()) != nullptr) {
    return;  // A guest has one view.
  }
  connect(switch_, &QToolButton::clicked, this, &HotSeat::switch_to);
  connect(pass_, &QPushButton::clicked, this, [this] {
    if (const std::optional<EntityId> next = next_player()) {
      pass_to(*next);
    }
  });
  connect(&cursor, &Cursor::frame_changed, this, &HotSeat::take_frame);
  connect(&cursor, &Cursor::offer_changed, this, &HotSeat::take_offer);
  connect(&cursor.seats(), &Seats::reseated, this, &HotSeat::take_seats);
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    if (cursor_->viewer() != seated_) {
      leave();
    }
  });
  // It is queued, as the answer to the last job may yet call for another.
  connect(&cursor.document(), &Document::activity_changed, this, &HotSeat::lift_if_ready,
          Qt::QueuedConnection);
}

HotSeat::~HotSeat() {
  delete curtain_;
}

std::optional<EntityId> HotSeat::lone_person() const {
  const std::vector<EntityId> people = cursor_->seats().people();
  return people.size() == 1 && cursor_->seats().has_bots() ? std::optional(people.front())
                                                           : std::nullopt;
}

std::optional<EntityId> HotSeat::next_player() const {
  const std::optional<Offer>& offer = cursor_->offer();
  const std::vector<EntityId> people = cursor_->seats().people();
  if (!offer || !offer->player || people.empty()) {
    return std::nullopt;
  }
  const bool is_person_seated = seated_ && std::ranges::count(people, *seated_) > 0;
  if (is_person_seated && offer->may_decide) {
    return std::nullopt;
  }
  if (const auto due = std::ranges::find_first_of(offer->players, people);
      due != offer->players.end()) {
    return *due;
  }
  return is_person_seated ? std::nullopt : std::optional(people.front());
}

void HotSeat::take_seats() {
  has_heeded_seats_ = false;
  if (switch_->isChecked() && cursor_->seats().people().empty()) {
    switch_to(false);
  }
}

void HotSeat::take_frame() {
  const World& world = *cursor_->frame()->world;
  if (std::exchange(has_had_a_frame_, true) || cursor_->viewer()) {
    return;
  }
  const bool is_under_way =
      is_in_the_present(*cursor_) && !has_finished(world) && players_playing(world).size() > 1;
  const bool is_played_here = why_frozen(*cursor_).isEmpty() && !cursor_->seats().people().empty();
  if (is_under_way && is_played_here && has_secrets(world)) {
    switch_->setChecked(true);
    drop_curtain();
  }
}

void HotSeat::take_offer() {
  const std::optional<Offer>& offer = cursor_->offer();
  if (!offer) {
    return;
  }
  const Frame& frame = *cursor_->frame();
  const std::vector<EntityId> people = cursor_->seats().people();
  const bool can_hide =
      offer->player && !people.empty() && (offer->has_facades || offer->players.size() > 1);
  if (can_hide && lone_person() && is_in_the_present(*cursor_) &&
      !std::exchange(has_heeded_seats_, true)) {
    switch_->setChecked(true);
  }
  const bool is_on = switch_->isChecked();
  setVisible(is_on || can_hide);
  switch_->setText(people.size() == 1
                       ? without_mnemonics(tr("Play as %1").arg(title_of(frame, people.front())))
                       : tr("Hot seat"));
  const std::optional<EntityId> next = is_on ? next_player() : std::nullopt;
  // Whoever looks back keeps their own view, and hands over only if they choose to.
  const bool passes = next && (!seated_ || is_in_the_present(*cursor_));
  pass_->setVisible(next && !passes);
  if (passes) {
    pass_to(*next);
  } else if (next) {
    pass_->setText(without_mnemonics(tr("Pass to %1").arg(name_of(frame, *next))));
  } else if (is_on && !seated_) {
    leave();
  }
  lift_if_ready();
}

void HotSeat::switch_to(bool on) {
  if (!on) {
    leave();
    cursor_->view_as(std::nullopt);
    return;
  }
  switch_->setChecked(true);
  if (const std::optional<EntityId> next = next_player()) {
    pass_to(*next);
  }
}

void HotSeat::drop_curtain() {
  if (curtain_.isNull()) {
    curtain_ = new Curtain(*window());
    connect(curtain_, &Curtain::dismissed, this, [this] { switch_to(false); });
    connect(curtain_, &Curtain::lift_wanted, this, [this] {
      is_lift_wanted_ = true;
      lift_if_ready();
    });
  }
  is_lift_wanted_ = false;
  curtain_->show();
}

void HotSeat::pass_to(const EntityId& player) {
  const Frame& frame = *cursor_->frame();
  if (const std::optional<Offer>& offer = cursor_->offer();
      offer && cursor_->seats().people().size() > 1) {
    drop_curtain();
    curtain_->address(name_of(frame, player), player_colour(frame, player),
                      occasion_of(*offer, offer->preview ? *offer->preview : *frame.world));
  } else {
    // A curtain that covers the first frame of a match goes by itself.
    is_lift_wanted_ = !curtain_.isNull();
  }
  seated_ = player;
  cursor_->view_as(player);
}

void HotSeat::lift_if_ready() {
  // Until every panel has caught up, the last player's view lies behind the curtain.
  if (is_lift_wanted_ && seated_ && cursor_->frame()->viewer == seated_ &&
      !cursor_->document().is_reading()) {
    is_lift_wanted_ = false;
    curtain_->hide();
  }
}

void HotSeat::leave() {
  switch_->setChecked(false);
  seated_.reset();
  is_lift_wanted_ = false;
  pass_->hide();
  if (!curtain_.isNull()) {
    curtain_->hide();
  }
}

}  // namespace elsewhen::ide
