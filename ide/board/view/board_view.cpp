#include "ide/board_view.h"

#include <cmath>

#include <QMouseEvent>
#include <QPainter>
#include <QTimer>
#include <QToolTip>
#include <QVariantAnimation>

#include "elsewhen/stats.h"

#include "ide/controls.h"

#include "map/board_map.h"
#include "scene/board_scene.h"
#include "stage.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

using Grip = BoardTool::Grip;

constexpr int glide_milliseconds = 150;
constexpr int rest_milliseconds = 200;

/// "white knight at g1". Empty if nothing is there.
QString words_for(const Frame& frame, const BoardSpot& spot) {
  const std::optional<EntityId> entity = spot.topmost();
  if (!entity) {
    return {};
  }
  QString title = title_of(frame, *entity);
  const Value& location = frame.world->get(*entity, keys::location);
  if (!location.is(ValueType::entity)) {
    return title;
  }
  // A title may say where the thing is already.
  const QString place = title_of(frame, location.as_entity());
  return title.endsWith(" " + place) ? title : QObject::tr("%1 at %2").arg(title, place);
}

}  // namespace

BoardView::BoardView(Problems& problems, QWidget* parent)
    : QWidget(parent),
      stage_(std::make_unique<Stage>(problems)),
      glide_(new QVariantAnimation(this)),
      rest_(new QTimer(this)) {
  setObjectName("board");
  setAccessibleName(tr("Board"));
  setAccessibleDescription(
      tr("Enter lets the arrow keys point at places, and Enter again clicks."));
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setMinimumSize(80, 60);
  glide_->setStartValue(0.0);
  glide_->setEndValue(1.0);
  glide_->setDuration(glide_milliseconds);
  glide_->setEasingCurve(QEasingCurve::OutCubic);
  connect(glide_, &QVariantAnimation::valueChanged, this, [this] { update(); });
  rest_->setSingleShot(true);
  rest_->setInterval(rest_milliseconds);
  connect(rest_, &QTimer::timeout, this, [this] {
    stage_->survey();
    update();
  });
}

BoardView::~BoardView() = default;

void BoardView::show_frame(const FramePointer& frame) {
  if (!frame || !stage_->frame() || frame->moment != stage_->frame()->moment) {
    glide_->stop();
  }
  if (stage_->show(frame) && isVisible()) {
    glide_->start();
  }
  if (!stage_->is_surveyed()) {
    rest_->start();
  }
  update();
}

const FramePointer& BoardView::frame() const {
  return stage_->frame();
}

void BoardView::set_marks(BoardMarks marks) {
  stage_->set_marks(std::move(marks));
  update();
}

const BoardMarks& BoardView::marks() const {
  return stage_->marks();
}

void BoardView::set_aim(BoardAim aim) {
  stage_->aim = std::move(aim);
  update();
  Q_EMIT aim_changed();
}

const BoardAim& BoardView::aim() const {
  return stage_->aim;
}

void BoardView::set_tool(BoardTool* tool) {
  end_drag();
  if (BoardTool* before = std::exchange(tool_, tool)) {
    before->cancel();
  }
}

void BoardView::share_layout(const BoardView& other) {
  stage_->share_memory(*other.stage_);
}

QPoint BoardView::position_of(const EntityId& entity) const {
  const std::optional<QRectF> area = stage_->area_of(entity);
  if (!area) {
    return {-1, -1};
  }
  // What a thing holds covers its lower right.
  const bool holds =
      stage_->token_of(entity) != nullptr && !stage_->frame()->world->contents(entity).empty();
  return (area->center() - QPointF(1, 1) * (holds ? area->width() / 8 : 0)).toPoint();
}

BoardSpot BoardView::spot_at(QPoint point) const {
  return stage_->spot_at(point);
}

BoardSpot BoardView::spot_under(QPoint point, Qt::KeyboardModifiers keys) const {
  BoardSpot spot = spot_at(point);
  spot.with_shift = keys.testFlag(Qt::ShiftModifier);
  return spot;
}

double BoardView::tile_size() const {
  return stage_->camera().unit;
}

bool BoardView::is_animating() const {
  return glide_->state() == QAbstractAnimation::Running;
}

void BoardView::fit() {
  stage_->fit();
  update();
}

void BoardView::flip() {
  stage_->flip();
  update();
}

void BoardView::zoom(double factor, QPointF about) {
  stage_->zoom(factor, about);
  update();
}

void BoardView::show_tooltip(const QHelpEvent& help) {
  constexpr qsizetype most_stats = 6;
  const BoardSpot spot = spot_at(help.pos());
  const bool is_aiming = !aim().reason.isEmpty() || aim().spotlight || !aim().price.isEmpty();
  QStringList lines;
  if (const auto entity = spot.topmost(); entity && !is_aiming) {
    lines << words_for(*frame(), spot) << own_stats(*frame()->world, *entity, most_stats);
  }
  // The bar names what is pointed at, which is all there is to say of a bare tile.
  const bool says_more = lines.size() > 1 || (!lines.isEmpty() && spot.topmost() != spot.place);
  QToolTip::showText(help.globalPos(), says_more ? as_typed(lines.join('\n')) : QString(), this,
                     QRect(help.pos() - QPoint(6, 6), QSize(12, 12)));
}

bool BoardView::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && frame()) {
    show_tooltip(*static_cast<QHelpEvent*>(event));
    return true;
  }
  if (event->type() == QEvent::Leave && !drag_) {
    point_at({});
  } else if (event->type() == QEvent::FocusOut &&
             static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
    set_key_place(std::nullopt);
  }
  return QWidget::event(event);
}

void BoardView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  stage_->paint(painter, palette(), is_animating() ? glide_->currentValue().toDouble() : 1);
}

void BoardView::resizeEvent(QResizeEvent* /*event*/) {
  stage_->resize(size());
}

void BoardView::mousePressEvent(QMouseEvent* event) {
  set_key_place(std::nullopt);
  if (drag_ || event->button() == Qt::RightButton) {
    escape();
  } else {
    drag_ = {event->pos(), event->pos(), spot_under(event->pos(), event->modifiers()),
             event->button()};
  }
}

void BoardView::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) {
    drag_to(*drag_, event->pos(), event->modifiers());
  } else {
    point_at(spot_at(event->pos()));
  }
}

void BoardView::drag_to(Drag& drag, QPoint point, Qt::KeyboardModifiers keys) {
  if (!drag.grip) {
    constexpr int slack = 5;
    if ((point - drag.start).manhattanLength() < slack) {
      return;
    }
    const bool is_left = drag.button == Qt::LeftButton;
    const BoardMap::Place* place = drag.from.place ? stage_->map().find(*drag.from.place) : nullptr;
    drag.grip = is_left && tool_ != nullptr ? tool_->grip(drag.from) : Grip::board;
    if (is_left && drag.grip == Grip::board && place != nullptr && !place->cell) {
      drag.grip = Grip::place;
    }
    setCursor(drag.grip == Grip::line ? Qt::CrossCursor : Qt::ClosedHandCursor);
  }
  const QPoint moved = point - std::exchange(drag.last, point);
  if (drag.grip == Grip::board) {
    stage_->pan(moved);
  } else if (drag.grip == Grip::place) {
    if (const BoardMap::Place* place = stage_->map().find(drag.from.place.value())) {
      stage_->move_place(place->id, place->centre + QPointF(moved) / stage_->camera().scale());
    }
  } else {
    stage_->pointer.at = point;
    stage_->pointer.thing = drag.grip == Grip::thing ? drag.from.thing : std::nullopt;
    stage_->pointer.line_from = drag.grip == Grip::line ? drag.from.place : std::nullopt;
    point_at(spot_under(point, keys));
  }
  update();
}

void BoardView::end_drag() {
  drag_.reset();
  stage_->pointer.thing.reset();
  stage_->pointer.line_from.reset();
  unsetCursor();
  update();
}

void BoardView::mouseReleaseEvent(QMouseEvent* event) {
  if (!drag_ || event->button() != drag_->button) {
    return;
  }
  const Drag drag = *drag_;
  end_drag();
  if (drag.grip && drag.grip != Grip::board && tool_ != nullptr) {
    tool_->drop(*drag.grip, drag.from, spot_under(event->pos(), event->modifiers()));
  } else if (!drag.grip && drag.button == Qt::LeftButton) {
    // Clicking again goes on to the things that a token stands for, and then to their place.
    std::optional<EntityId> entity = drag.from.topmost();
    const Token* token = entity && entity == marks().selected ? stage_->token_of(*entity) : nullptr;
    if (token != nullptr) {
      entity = token->next ? token->next : drag.from.place;
    }
    click(drag.from, entity);
  }
}

void BoardView::click(const BoardSpot& spot, const std::optional<EntityId>& to_select) {
  if (tool_ == nullptr || !tool_->click(spot)) {
    Q_EMIT chosen(to_select);
  }
}

void BoardView::point_at(const BoardSpot& spot) {
  Q_EMIT pointed_at(frame() ? words_for(*frame(), spot) : QString());
  Q_EMIT pointed_at_thing(drag_ ? std::nullopt : spot.thing);
  if (tool_ != nullptr) {
    tool_->hover(spot);
  }
}

void BoardView::wheelEvent(QWheelEvent* event) {
  const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
  zoom(std::pow(zoom_step, notches), event->position());
}

}  // namespace elsewhen::ide
