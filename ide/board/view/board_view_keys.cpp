#include <QKeyEvent>

#include "elsewhen/stats.h"

#include "ide/board_view.h"
#include "ide/controls.h"

#include "map/containers.h"
#include "stage.h"

namespace elsewhen::ide {
namespace {

QPointF direction_of(int key) {
  switch (key) {
    case Qt::Key_Left:
      return {-1, 0};
    case Qt::Key_Right:
      return {1, 0};
    case Qt::Key_Up:
      return {0, -1};
    case Qt::Key_Down:
      return {0, 1};
    default:
      return {};
  }
}

}  // namespace

void BoardView::set_key_place(const std::optional<EntityId>& place) {
  stage_->pointer.key_place = place;
  setProperty("keeps_keys", place.has_value());
  if (place) {
    const QPoint at = position_of(*place);
    if (!rect().contains(at)) {
      stage_->pan(rect().center() - at);
    }
    point_at(spot_at(position_of(*place)));
  }
  update();
}

void BoardView::press_key_place() {
  const std::optional<EntityId> place = stage_->pointer.key_place;
  if (!stage_->frame()) {
    return;
  }
  const World& world = *stage_->frame()->world;
  const std::optional<EntityId>& selected = marks().selected;
  if (!place || stage_->map().find(*place) == nullptr) {
    const EntityId start = outermost_of(world, selected.value_or(world_entity));
    set_key_place(stage_->place_towards(start, {}));
    return;
  }
  // Each press goes on to the next thing there, and at last to the place itself.
  const EntitySet& things = world.contents(*place);
  const auto next = selected && things.contains(*selected)
                        ? std::next(things.lower_bound(*selected))
                        : things.begin();
  const BoardSpot spot{.thing = next == things.end() ? std::nullopt : std::optional(*next),
                       .place = place,
                       .at = stage_->map().find(*place)->centre};
  click(spot, spot.topmost());
}

void BoardView::escape() {
  end_drag();
  if (tool_ == nullptr || !tool_->back()) {
    set_key_place(std::nullopt);
  }
}

void BoardView::keyPressEvent(QKeyEvent* event) {
  follow_shift(*event);
  const int key = event->key();
  const std::optional<EntityId> place = stage_->pointer.key_place;
  if (is_return(key) || (key == Qt::Key_Space && place)) {
    press_key_place();
  } else if (place && !direction_of(key).isNull()) {
    set_key_place(stage_->place_towards(place, direction_of(key)));
  } else if (key == Qt::Key_Escape || key == Qt::Key_Backspace) {
    escape();
  } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
    zoom(key == Qt::Key_Minus ? 1 / zoom_step : zoom_step,
         place ? position_of(*place) : rect().center());
  } else if (key == Qt::Key_0) {
    fit();
  } else if (key == Qt::Key_F) {
    flip();
  } else {
    QWidget::keyPressEvent(event);
  }
}

void BoardView::keyReleaseEvent(QKeyEvent* event) {
  follow_shift(*event);
  QWidget::keyReleaseEvent(event);
}

void BoardView::follow_shift(const QKeyEvent& key) {
  if (key.key() == Qt::Key_Shift && drag_ && drag_->grip == BoardTool::Grip::thing) {
    drag_to(*drag_, drag_->last,
            key.type() == QEvent::KeyPress ? Qt::ShiftModifier : Qt::NoModifier);
  }
}

}  // namespace elsewhen::ide
