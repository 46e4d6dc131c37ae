#include "scoreboard.h"

#include <algorithm>

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "elsewhen/question.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "ide/colours.h"
#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "moves/playability.h"
#include "paint/lettering.h"
#include "paint/pictures.h"
#include "paint/player_colour.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

constexpr int name_width = 160;
constexpr int amount_width = 84;
constexpr int smallest_text = 8;

/// Such as "to move". Empty for a player who only waits.
QString state_of(const World& world, const EntityId& player, bool is_to_move) {
  if (has_dropped_out(world, player)) {
    return QObject::tr("out");
  }
  if (open_question(world)) {
    return is_to_move ? QObject::tr("is asked") : QString();
  }
  if (is_sealing(world)) {
    return is_to_move ? QObject::tr("choosing") : QObject::tr("✓ ready");
  }
  return is_to_move ? QObject::tr("to move") : QString();
}

}  // namespace

QString Scoreboard::Seat::in_words() const {
  QStringList parts{name};
  if (!team.isEmpty()) {
    parts << tr("team %1").arg(team);
  }
  if (!state.isEmpty()) {
    parts << state;
  }
  for (const Amount& amount : amounts) {
    parts << amount.title + " " + amount.text;
  }
  return parts.join(", ");
}

Scoreboard::Scoreboard(Art& art) : art_(&art) {
  setObjectName("scoreboard");
  setAccessibleName(tr("Players"));
}

void Scoreboard::show_frame(const Frame& frame, const std::vector<EntityId>& deciding) {
  const World& world = *frame.world;
  const Look& look = frame.game->look;
  seats_.clear();
  QStringList lines;
  for (const EntityId& player : players_of(world)) {
    const Value& team = world.get(player, keys::team);
    Seat seat{.name = name_of(frame, player),
              .team = team.is_nil() ? QString() : to_qt(to_label(team)),
              .colour = player_colour(frame, player),
              .is_to_move = !has_finished(world) && std::ranges::count(deciding, player) > 0,
              .is_out = has_dropped_out(world, player)};
    seat.state = state_of(world, player, seat.is_to_move);
    for (const ResourceLook& resource : look.resources()) {
      seat.amounts.push_back(
          {to_qt(resource.title), to_qt(amount_of(world, player, resource)), resource.art});
    }
    lines << seat.in_words();
    seats_.push_back(std::move(seat));
  }
  setAccessibleDescription(lines.join('\n'));
  fit_height();
  update();
}

void Scoreboard::set_flat(bool flat) {
  is_flat_ = flat;
  fit_height();
}

int Scoreboard::amounts() const {
  return seats_.empty() ? 0 : static_cast<int>(seats_.front().amounts.size());
}

bool Scoreboard::is_one_line() const {
  return amounts() == 0 ||
         (is_flat_ && width() / columns() >= name_width + amount_width * 2 / 3 * amounts());
}

int Scoreboard::columns() const {
  const int count = std::max(1, static_cast<int>(seats_.size()));
  const int most = std::clamp(width() / std::max(100, 52 * amounts()), 1, count);
  const int rows = (count + most - 1) / most;
  return (count + rows - 1) / rows;
}

QRect Scoreboard::area_of(int seat) const {
  const int with_amounts = seats_.size() <= 4 && !is_flat_ ? 58 : 46;
  const int one_line = is_flat_ ? 34 : 30;
  const QSize size(width() / columns(), is_one_line() ? one_line : with_amounts);
  return {QPoint(seat % columns() * size.width(), seat / columns() * size.height()), size};
}

void Scoreboard::fit_height() {
  setFixedHeight(seats_.empty() ? 0 : area_of(static_cast<int>(seats_.size()) - 1).bottom() + 1);
}

void Scoreboard::resizeEvent(QResizeEvent* /*event*/) {
  fit_height();
}

bool Scoreboard::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) {
    return QWidget::event(event);
  }
  const auto* help = static_cast<QHelpEvent*>(event);
  for (int i = 0; const Seat& seat : seats_) {
    if (const QRect area = area_of(i++); area.contains(help->pos())) {
      QToolTip::showText(help->globalPos(), as_typed(seat.in_words()), this, area);
    }
  }
  return true;
}

void Scoreboard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  for (int i = 0; const Seat& seat : seats_) {
    painter.setOpacity(seat.is_out ? 0.5 : 1);
    paint_seat(painter, QRectF(area_of(i++)).adjusted(3.5, 2.5, -3.5, -2.5), seat);
  }
}

void Scoreboard::paint_seat(QPainter& painter, const QRectF& area, const Seat& seat) {
  const Theme& theme = theme_of(palette());
  // Black and white players would be lost on a panel of their own colour.
  const bool stands_out = std::abs(seat.colour.lightness() - theme.panel.lightness()) >= 30;
  painter.setPen(seat.is_to_move ? QPen(stands_out ? seat.colour : theme.muted, 2)
                                 : QPen(theme.line));
  painter.setBrush(seat.is_to_move ? mixed(theme.panel, seat.colour, 0.2) : theme.panel);
  painter.drawRoundedRect(area, 7, 7);

  QRectF line = area.adjusted(7, 2, -6, -2);
  QRectF figures = line;
  if (is_one_line()) {
    const double wanted =
        std::min<double>(amount_width * amounts(), line.width() - name_width + 20);
    figures.setLeft(line.right() - (seat.amounts.empty() ? 0 : wanted));
    line.setRight(figures.left() - (seat.amounts.empty() ? 0 : 14));
  } else {
    line.setHeight(line.height() * 0.47);
    figures.setCoords(line.left(), line.bottom(), line.right(), area.bottom() - 3);
  }
  painter.setPen(stands_out ? seat.colour.darker(125) : theme.muted);
  painter.setBrush(seat.colour);
  painter.drawEllipse(QPointF(line.left() + 6, line.center().y()), 5, 5);
  paint_name(painter, line.adjusted(15, 0, 0, 0), seat);
  paint_amounts(painter, figures, seat);
}

void Scoreboard::paint_name(QPainter& painter, QRectF line, const Seat& seat) {
  const Theme& theme = theme_of(palette());
  set_font(painter, seats_.size() <= 4 ? 13 : 11, QFont::Bold);
  shrink_to_fit(painter, seat.name, line.width(), smallest_text);
  const QString name = elided(painter, seat.name, line.width() + 1);
  painter.setPen(theme.text);
  painter.drawText(line, Qt::AlignVCenter, name);
  line.adjust(painter.fontMetrics().horizontalAdvance(name) + (is_flat_ ? 9 : 3), 0, 0, 0);
  const bool tells_state =
      seat.team.isEmpty() || seat.is_out || (is_flat_ && !seat.state.isEmpty());
  const QString note = tells_state ? seat.state : seat.team;
  set_font(painter, is_flat_ ? 12 : 10);
  shrink_to_fit(painter, note, line.width(), smallest_text);
  painter.setPen(seat.is_to_move ? theme.text : theme.muted);
  if (!tells_state || painter.fontMetrics().horizontalAdvance(note) <= line.width()) {
    painter.drawText(line, int{is_flat_ ? Qt::AlignLeft : Qt::AlignRight} | int{Qt::AlignVCenter},
                     elided(painter, note, line.width() + 1));
  }
}

void Scoreboard::paint_amounts(QPainter& painter, const QRectF& line, const Seat& seat) {
  const Theme& theme = theme_of(palette());
  const double share =
      line.width() / static_cast<double>(std::max<std::size_t>(seat.amounts.size(), 1));
  QRectF cell(line.topLeft(), QSizeF(share, line.height()));
  for (const Amount& amount : seat.amounts) {
    const double side = std::min(line.height() - 3, 20.0);
    const QRectF icon(cell.left() - 1, cell.center().y() - side / 2, side, side);
    const bool has_icon = paint_icon(painter, icon, amount.art, *art_);
    const QString text = has_icon ? amount.text : amount.title + " " + amount.text;
    const QRectF room = cell.adjusted(has_icon ? side + 2 : 0, 0, 0, 0);
    set_font(painter, line.height() * 0.6, seat.is_to_move ? QFont::Bold : QFont::Normal);
    // Two titled amounts would read as one, where an icon sets them apart by itself.
    const double gap = has_icon ? 2 : 10;
    shrink_to_fit(painter, text, room.width() - gap, smallest_text);
    painter.setPen(theme.text);
    painter.drawText(room, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideLeft, qRound(room.width())));
    cell.translate(share, 0);
  }
}

}  // namespace elsewhen::ide
