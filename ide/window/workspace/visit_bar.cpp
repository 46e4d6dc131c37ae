#include "visit_bar.h"

#include <algorithm>

#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

#include "elsewhen/forfeit.h"

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"
#include "ide/viewing.h"
#include "ide/visit.h"

#include "forms/form.h"
#include "invitations_dialog.h"
#include "strip.h"

namespace elsewhen::ide {
namespace {

QString absence_of(net::Presence presence) {
  switch (presence) {
    case net::Presence::empty:
      return QObject::tr("empty");
    case net::Presence::away:
      return QObject::tr("away");
    case net::Presence::bot:
      return QObject::tr("bot");
    case net::Presence::here:
      break;
  }
  return {};
}

}  // namespace

VisitBar::VisitBar(Cursor& cursor, Visit& visit)
    : cursor_(&cursor),
      visit_(&visit),
      heading_(plain_label({}, "heading")),
      situation_(plain_label()),
      present_(tool_button({}, tr("To the present"), tr("Follow the match again (End)"))),
      forfeit_(tool_button({}, tr("Forfeit"), tr("Give the match up, in place of a move"))),
      whole_(new QPushButton(tr("Open the whole match"))) {
  setObjectName("visit_bar");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  situation_->setObjectName("situation");
  situation_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  situation_->setMinimumWidth(130);
  present_->setObjectName("follow_match");
  forfeit_->setObjectName("forfeit");
  whole_->setObjectName("whole_match");
  whole_->setProperty("role", "primary");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(16, 2, 2, 2);
  row->setSpacing(6);
  row->addWidget(heading_);
  row->addSpacing(4);
  row->addWidget(situation_, 1);
  for (const net::Status::Seat& seat : visit.status().seats) {
    row->addWidget(seats_.emplace_back(plain_label()));
    seats_.back()->setIndent(18);  // For a dot in the player's colour.
    seats_.back()->setObjectName("presence_" + to_qt(seat.player));
  }
  row->addWidget(present_);
  row->addWidget(forfeit_);
  if (const std::optional<net::Invitations>& invitations = visit.invitations()) {
    QToolButton* invites = tool_button({}, tr("Invites…"), tr("Show the invites to send out"));
    invites->setObjectName("invites");
    connect(invites, &QToolButton::clicked, this,
            [this, all = *invitations] { show_invitations(all, visit_->seat(), window()); });
    row->addWidget(invites);
  }
  row->addWidget(whole_);

  connect(present_, &QAbstractButton::clicked, this,
          [this] { cursor_->go(cursor_->document().branch(played_line).tip_moment()); });
  connect(forfeit_, &QAbstractButton::clicked, this, &VisitBar::ask_to_forfeit);
  connect(whole_, &QAbstractButton::clicked, this,
          [this] { Q_EMIT match_wanted(to_qt(visit_->whole_match().value())); });
  connect(&visit, &Visit::changed, this, &VisitBar::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &VisitBar::refresh);
  auto* clocks = new QTimer(this);
  connect(clocks, &QTimer::timeout, this, &VisitBar::refresh_seats);
  clocks->start(std::chrono::milliseconds(200));
  refresh();
}

void VisitBar::ask_to_forfeit() {
  const Form form("forfeit_dialog", tr("Forfeit"), tr("Forfeit"), this);
  form.rows()->addRow(plain_label(tr("You will be out of this match for good.")));
  form.ask([this] { visit_->play(write_forfeit(nil)); });
}

QString VisitBar::title_of(const EntityId& player) const {
  return viewer_title(*cursor_, player).left(24);
}

QColor VisitBar::colour_of(const EntityId& player) const {
  const FramePointer& frame = cursor_->frame();
  const QColor colour(frame ? to_qt(frame->game->look.player_colour(*frame->world, player)) : "");
  return colour.isValid() ? colour : theme_of(palette()).accent;
}

QString VisitBar::situation() const {
  const net::Status& status = visit_->status();
  if (!visit_->trouble().isEmpty()) {
    return visit_->trouble();
  }
  if (visit_->whole_match()) {
    return tr("The match has ended.");
  }
  if (status.is_over) {
    return visit_->invitations() ? tr("The match has ended. The guests are downloading it…")
                                 : tr("The match has ended. Downloading it…");
  }
  if (!visit_->is_connected()) {
    return tr("The connection is lost. Trying again…");
  }
  QStringList deciding;
  for (const EntityId& player : status.deciding()) {
    deciding << title_of(player);
  }
  return status.number ? tr("Your move.") : tr("Waiting for %1.").arg(deciding.join(", "));
}

void VisitBar::refresh() {
  const std::optional<EntityId>& seat = visit_->seat();
  heading_->setText(seat ? tr("You are %1").arg(title_of(*seat)) : tr("Watching"));
  situation_->setText(situation());
  situation_->setToolTip(as_typed(situation_->text()));
  present_->setVisible(cursor_->moment() != cursor_->document().branch(played_line).tip_moment());
  forfeit_->setVisible(seat && !visit_->status().is_over);
  forfeit_->setEnabled(visit_->may_move());
  whole_->setVisible(visit_->whole_match().has_value());
  refresh_seats();
  update();
}

void VisitBar::refresh_seats() {
  constexpr int room = 400;
  const net::Status& status = visit_->status();
  for (std::size_t index = 0; index < std::min(seats_.size(), status.seats.size()); ++index) {
    const net::Status::Seat& seat = status.seats[index];
    QLabel& label = *seats_[index];
    const bool is_nameless = seat.name.empty() || seat.presence == net::Presence::bot;
    const QString name = is_nameless ? title_of(seat.player) : to_qt(seat.name);
    const int widest = std::min(150, room / static_cast<int>(seats_.size()));
    QStringList parts{fontMetrics().elidedText(name, Qt::ElideRight, widest)};
    if (!status.is_over || seat.presence == net::Presence::bot) {
      parts << absence_of(seat.presence);
    }
    if (const std::optional<double> left = visit_->seconds_left(seat)) {
      parts << minutes_and_seconds(*left);
    }
    parts.removeAll("");
    label.setText(parts.join(" · "));
    label.setToolTip(
        as_typed(title_of(seat.player) + (seat.name.empty() ? "" : ": " + to_qt(seat.name))));
    QFont font = label.font();
    font.setBold(seat.is_deciding);
    label.setFont(font);
  }
}

void VisitBar::paintEvent(QPaintEvent* /*event*/) {
  const std::optional<EntityId>& seat = visit_->seat();
  paint_strip(*this, seat ? colour_of(*seat) : theme_of(palette()).accent);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme_of(palette()).panel);
  const std::vector<net::Status::Seat>& seats = visit_->status().seats;
  for (std::size_t index = 0; index < std::min(seats_.size(), seats.size()); ++index) {
    painter.setBrush(colour_of(seats[index].player));
    painter.drawEllipse(QPointF(seats_[index]->x() + 9, height() / 2.0), 5, 5);
  }
}

}  // namespace elsewhen::ide
