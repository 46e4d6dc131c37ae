#include "advantage_graph.h"

#include <algorithm>
#include <cmath>

#include <QPainter>
#include <QWidget>

#include "ide/text.h"
#include "ide/theme.h"
#include "ide/viewing.h"

namespace elsewhen::ide {
namespace {

std::optional<double> chance_of(const MoveReview& review, const EntityId& player) {
  const auto found = std::ranges::find(review.chances, player, &WinningChance::player);
  return found == review.chances.end() ? std::nullopt : std::optional(found->chance);
}

/// Whether what one player has is just what the other lacks, as in most games for two.
bool is_tug_of_war(const std::vector<MoveReview>& reviews) {
  return std::ranges::all_of(reviews, [](const MoveReview& review) {
    return review.chances.size() == 2 &&
           std::abs(review.chances[0].chance + review.chances[1].chance - 1) < 0.01;
  });
}

}  // namespace

bool AdvantageGraph::can_draw(const Cursor& cursor) {
  return cursor.frame() && !cursor.reviews().of_line().empty();
}

AdvantageGraph::AdvantageGraph(const Cursor& cursor, const QWidget& view)
    : cursor_(&cursor),
      reviews_(&cursor_->reviews().of_line()),
      theme_(&theme_of(view.palette())),
      font_(chart_font(view.font())),
      is_tug_of_war_(is_tug_of_war(*reviews_)) {
  int widest = 0;
  for (const WinningChance& each : reviews_->front().chances) {
    players_.push_back(each.player);
    widest = std::max(widest, sizes().horizontalAdvance(viewer_title(*cursor_, each.player)));
  }
  const int legend = std::min(widest + sizes().horizontalAdvance("100%") + 34, view.width() / 3);
  legend_ = QRect(view.width() - legend, 4, legend - 8, view.height() - 8);
  const ChartLine scale{.points = {{Turn(0), 0.0}, {Turn(0), 100.0}}};
  plot_ = ChartPlot::fit({scale}, cursor_->document().branch(cursor_->reviews().line()).tip.turn,
                         view.rect().adjusted(0, 0, -legend - 18, 0), sizes())
              .value_or(ChartPlot());
  place_moves();
}

const MoveReview& AdvantageGraph::nearest(int x) const {
  const auto found =
      std::ranges::min_element(places_, {}, [x](double place) { return std::abs(place - x); });
  return (*reviews_)[static_cast<std::size_t>(found - places_.begin())];
}

std::optional<QPointF> AdvantageGraph::point_of(const MoveReview& review,
                                                const EntityId& player) const {
  const std::optional<double> chance = chance_of(review, player);
  if (!chance) {
    return std::nullopt;
  }
  return QPointF(x_of(review), y_of(*chance, player));
}

void AdvantageGraph::paint(QPainter& painter) const {
  painter.setFont(font_);
  plot_.paint_values(painter, *theme_);
  painter.setRenderHint(QPainter::Antialiasing);
  if (is_tug_of_war_) {
    paint_areas(painter);
  } else {
    paint_lines(painter);
  }
  paint_cursor(painter);
  paint_better_line(painter);
  paint_legend(painter);
  for (const MoveReview& review : *reviews_) {
    if (review.is_mistake()) {
      paint_mistake(painter, review);
    }
  }
}

void AdvantageGraph::paint_readout(QPainter& painter, const MoveReview& review,
                                   const QString& words) const {
  const QRect area = plot_.area();
  const int x = qRound(x_of(review));
  painter.fillRect(x, area.top(), 1, area.height(), theme_->muted);
  painter.setFont(font_);
  const QString text = sizes().elidedText(words, Qt::ElideRight, legend_.right() - 20);
  QRect box(QPoint(), sizes().size(Qt::TextSingleLine, text) + QSize(14, 5));
  box.moveLeft(std::max(2, std::min(x - (box.width() / 2), legend_.right() - box.width())));
  box.moveTop(area.bottom() + 1);
  paint_readout_box(painter, *theme_, box, text, theme_->line);
}

QFontMetrics AdvantageGraph::sizes() const {
  return QFontMetrics(font_);
}

/// The moves of a turn share the room between the end of the last turn and the end of their own.
void AdvantageGraph::place_moves() {
  for (auto first = reviews_->begin(); first != reviews_->end();) {
    const Turn turn = first->moment.turn;
    const auto end = std::find_if(first, reviews_->end(), [turn](const MoveReview& review) {
      return review.moment.turn != turn;
    });
    const double right = plot_.x_of(turn);
    const double left = plot_.x_of(std::max(turn.previous(), Turn(0)));
    const auto count = static_cast<double>(end - first);
    for (double place = 1; first != end; ++first, ++place) {
      places_.push_back(left + ((right - left) * place / count) + 0.5);
    }
  }
}

double AdvantageGraph::x_of(const MoveReview& review) const {
  return places_[static_cast<std::size_t>(&review - reviews_->data())];
}

/// In a tug of war the second player's chance hangs from the top.
double AdvantageGraph::y_of(double chance, const EntityId& player) const {
  return plot_.y_of(100 * (is_tug_of_war_ && player == players_.back() ? 1 - chance : chance)) +
         0.5;
}

QColor AdvantageGraph::colour_of(const EntityId& player) const {
  const Frame& frame = *cursor_->frame();
  const QColor colour(to_qt(frame.game->look.player_colour(*frame.world, player)));
  return colour.isValid() ? colour : theme_->accent;
}

/// Whether it would be lost on the panel, as white's is in the light theme.
bool AdvantageGraph::is_faint(const QColor& colour) const {
  return std::abs(qGray(colour.rgb()) - qGray(theme_->panel.rgb())) < 45;
}

QPolygonF AdvantageGraph::curve_of(const EntityId& player) const {
  QPolygonF curve;
  for (const MoveReview& review : *reviews_) {
    if (const std::optional<QPointF> point = point_of(review, player)) {
      curve << *point;
    }
  }
  return curve;
}

void AdvantageGraph::paint_areas(QPainter& painter) const {
  const QPolygonF curve = curve_of(players_.front());
  for (const EntityId& player : players_) {
    const double base = y_of(0, player);
    QColor colour = colour_of(player);
    colour.setAlpha(colour.saturation() < 60 ? 190 : 110);
    painter.setPen(QPen(theme_->line));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF(curve)
                        << QPointF(curve.back().x(), base) << QPointF(curve.front().x(), base));
  }
  const double even = y_of(0.5, players_.front());
  painter.setPen(QPen(theme_->muted, 1, Qt::DotLine));
  painter.drawLine(QLineF(curve.front().x(), even, curve.back().x(), even));
  painter.setPen(QPen(theme_->text, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(curve);
}

void AdvantageGraph::paint_lines(QPainter& painter) const {
  for (const EntityId& player : players_) {
    const QColor colour = colour_of(player);
    const QPolygonF curve = curve_of(player);
    if (is_faint(colour)) {
      painter.setPen(QPen(theme_->muted, 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      painter.drawPolyline(curve);
    }
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(curve);
  }
}

void AdvantageGraph::paint_cursor(QPainter& painter) const {
  const MoveReview* reached = cursor_->reviews().reached();
  const Turn turn = cursor_->moment().turn;
  const bool is_on_line = cursor_->reviews().line() == cursor_->moment().branch;
  const bool is_at_review = reached != nullptr && (reached->moment.turn == turn || !is_on_line);
  const double x = is_at_review ? x_of(*reached) : plot_.x_of(turn);
  plot_.paint_turns_and_cursor(painter, *theme_, static_cast<int>(x),
                               is_at_review ? reached->moment.turn : turn);
}

/// From the position before the mistake at the cursor to where the best move would have led.
void AdvantageGraph::paint_better_line(QPainter& painter) const {
  const std::optional<Reviews::Focus> focus = cursor_->reviews().focus();
  if (!focus || !focus->mistake.judgement || !focus->mistake.player) {
    return;
  }
  const EntityId& player = *focus->mistake.player;
  const double y = y_of(focus->mistake.judgement->best_chance, player);
  const auto mistake = std::ranges::find(*reviews_, focus->mistake.moment, &MoveReview::moment);
  if (mistake == reviews_->end() || mistake == reviews_->begin()) {
    return;
  }
  const QPointF end(x_of(*mistake), y);
  painter.setPen(QPen(theme_->good, 2, Qt::DotLine));
  painter.drawLine(point_of(*std::prev(mistake), player).value_or(end), end);
  painter.setPen(QPen(theme_->panel, 1.5));
  painter.setBrush(theme_->good);
  painter.drawEllipse(end, 4, 4);
}

void AdvantageGraph::paint_mistake(QPainter& painter, const MoveReview& review) const {
  const std::optional<QPointF> at = point_of(review, review.player.value_or(EntityId()));
  if (!at || !review.judgement) {
    return;
  }
  const Grade grade = review.judgement->grade;
  const bool has_room = plot_.area().width() > 9 * std::ssize(*reviews_);
  const double radius = has_room ? 7.5 : 2.5 + (static_cast<int>(grade) * 0.5);
  painter.setPen(QPen(theme_->panel, 1.2));
  painter.setBrush(grade == Grade::inaccuracy ? theme_->highlight : theme_->bad);
  painter.drawEllipse(*at, radius, radius);
  if (has_room) {
    QFont font = font_;
    font.setBold(true);
    font.setPixelSize(9);
    painter.setFont(font);
    painter.setPen(grade == Grade::inaccuracy ? QColor(Qt::black) : theme_->on_accent);
    painter.drawText(QRectF(*at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)),
                     Qt::AlignCenter, to_qt(grade_sign(grade)));
  }
}

void AdvantageGraph::paint_legend(QPainter& painter) const {
  const MoveReview* reached = cursor_->reviews().reached();
  const int count = std::max(static_cast<int>(players_.size()), 1);
  const int tall = std::clamp(legend_.height() / count, sizes().height() - 2, sizes().height() + 5);
  QRect row(legend_.topLeft(), QSize(legend_.width(), tall));
  std::vector<EntityId> players = players_;
  if (is_tug_of_war_) {
    std::ranges::reverse(players);
  }
  for (const EntityId& player : players) {
    painter.setPen(theme_->muted);
    painter.setBrush(colour_of(player));
    painter.drawEllipse(QPointF(row.left() + 5, row.center().y() + 1), 4.5, 4.5);
    const auto chance = reached != nullptr ? chance_of(*reached, player) : std::nullopt;
    const QString number = chance ? percent_of(*chance) : QString();
    painter.drawText(row, int{Qt::AlignRight} | int{Qt::AlignVCenter}, number);
    const QRect name = row.adjusted(16, 0, -sizes().horizontalAdvance(number) - 5, 0);
    painter.setPen(theme_->text);
    painter.drawText(
        name, Qt::AlignVCenter,
        sizes().elidedText(viewer_title(*cursor_, player), Qt::ElideRight, name.width()));
    row.translate(0, tall);
  }
}

}  // namespace elsewhen::ide
