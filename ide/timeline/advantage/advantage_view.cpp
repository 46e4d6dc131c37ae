#include "ide/advantage_view.h"

#include <algorithm>

#include <QMouseEvent>
#include <QPainter>

#include "elsewhen/standings.h"

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"
#include "ide/viewing.h"

#include "advantage_graph.h"

namespace elsewhen::ide {

AdvantageView::AdvantageView(Cursor& cursor, QWidget* parent) : QWidget(parent), cursor_(&cursor) {
  setObjectName("advantage");
  setAccessibleName(tr("Advantage graph"));
  setMouseTracking(true);
  setMinimumSize(140, 60);
  const auto repaint = [this] { update(); };
  connect(&cursor, &Cursor::moment_changed, this, repaint);
  connect(&cursor, &Cursor::frame_changed, this, repaint);
  connect(&cursor.reviews(), &Reviews::changed, this, repaint);
}

const MoveReview* AdvantageView::review_at(int x) const {
  if (!AdvantageGraph::can_draw(*cursor_)) {
    return nullptr;
  }
  const AdvantageGraph graph(*cursor_, *this);
  return &graph.nearest(x);  // It lies in the reviews, which outlive the graph.
}

std::optional<QPoint> AdvantageView::position_of(const Moment& end_of_move,
                                                 const EntityId& player) const {
  const std::vector<MoveReview>& reviews = cursor_->reviews().of_line();
  const auto review =
      std::ranges::find(reviews, cursor_->document().as_recorded(end_of_move), &MoveReview::moment);
  if (review == reviews.end() || !AdvantageGraph::can_draw(*cursor_)) {
    return std::nullopt;
  }
  const std::optional<QPointF> point = AdvantageGraph(*cursor_, *this).point_of(*review, player);
  return point ? std::optional(point->toPoint()) : std::nullopt;
}

QString AdvantageView::readout() const {
  const MoveReview* review = mouse_ ? review_at(mouse_->x()) : nullptr;
  if (review == nullptr) {
    return {};
  }
  QStringList parts{tr("Turn %1").arg(review->moment.turn.number)};
  if (review->player && review->judgement) {
    parts << (to_qt(review->notation) + to_qt(grade_sign(review->judgement->grade))).simplified();
  }
  for (const WinningChance& each : review->chances) {
    parts << viewer_title(*cursor_, each.player) + ' ' + percent_of(each.chance);
  }
  return parts.join(" · ");
}

void AdvantageView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme_of(palette()).panel);
  const FramePointer& frame = cursor_->frame();
  if (AdvantageGraph::can_draw(*cursor_)) {
    const AdvantageGraph graph(*cursor_, *this);
    graph.paint(painter);
    if (mouse_) {
      graph.paint_readout(painter, graph.nearest(mouse_->x()), readout());
    }
  } else if (frame && players_of(*frame->world).empty()) {
    paint_hint(painter, rect(), palette(), tr("Nothing to review"),
               tr("This game has no players."));
  } else if (frame) {
    paint_hint(painter, rect(), palette(), tr("This line has no review yet"),
               tr("Press Review to find each player's winning chances and mistakes."));
  }
}

void AdvantageView::mousePressEvent(QMouseEvent* event) {
  if (const MoveReview* review = review_at(event->pos().x());
      review != nullptr && event->button() == Qt::LeftButton) {
    cursor_->go(cursor_->reviews().moment_of(*review));
  }
}

void AdvantageView::mouseMoveEvent(QMouseEvent* event) {
  mouse_ = event->pos();
  if (const MoveReview* review = review_at(event->pos().x());
      review != nullptr && event->buttons().testFlag(Qt::LeftButton)) {
    cursor_->step_to(cursor_->reviews().moment_of(*review));
  }
  update();
}

void AdvantageView::leaveEvent(QEvent* /*event*/) {
  mouse_.reset();
  update();
}

}  // namespace elsewhen::ide
