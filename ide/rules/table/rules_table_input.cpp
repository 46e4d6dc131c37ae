#include <algorithm>
#include <utility>

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>

#include "ide/text.h"

#include "rule_commands.h"
#include "rule_menus.h"
#include "rules_table.h"

namespace elsewhen::ide {
namespace {

using Part = Spot::Part;
using Fate = Carry::Fate;

}  // namespace

void RulesTable::mousePressEvent(QMouseEvent* event) {
  scene_.carry.reset();
  pressed_at_ = event->pos();
  pressed_ = event->button() == Qt::LeftButton ? scene_.layout.spot_at(pressed_at_) : Spot();
  update();
}

void RulesTable::mouseMoveEvent(QMouseEvent* event) {
  const bool is_held = event->buttons().testFlag(Qt::LeftButton);
  const bool lifts =
      is_held && !scene_.carry && (pressed_.is_card() || pressed_.is(Part::rule)) &&
      (event->pos() - pressed_at_).manhattanLength() >= QApplication::startDragDistance();
  if (lifts) {
    if (commands_->refuses()) {
      pressed_ = {};
      return;
    }
    scene_.carry = Carry{pressed_};
    edge_timer_.start(std::chrono::milliseconds(25));
  }
  if (scene_.carry) {
    carry_to(event->pos());
  } else if (const Spot spot = scene_.layout.spot_at(event->pos()); spot != scene_.hovered) {
    scene_.hovered = spot;
    update();
  }
}

void RulesTable::carry_to(QPoint point) {
  Carry& carry = scene_.carry.value();
  const TableLayout& layout = scene_.layout;
  const auto gap = carry.from.is_card() ? layout.card_gap_at(point) : layout.rule_gap_at(point);
  carry.pointer = point;
  carry.fate = Fate::stays;
  if (gap) {
    carry.gap = *gap;
    const bool fits = !carry.from.is_card() || gap->spot.kind == carry.from.kind;
    carry.fate = fits ? Fate::lands : Fate::refused;
  } else if (carry.from.is(Part::card) && !layout.is_on_mat(point)) {
    carry.fate = Fate::removed;
  }
  update();
}

void RulesTable::scroll_at_edge() {
  if (!scene_.carry) {
    edge_timer_.stop();
    return;
  }
  constexpr int edge = 24;
  const QPoint pointer = scene_.carry->pointer;
  const int depth = std::min(0, pointer.y() - edge) + std::max(0, pointer.y() - height() + edge);
  if (pointer.x() < scene_.layout.stock_area().left()) {
    rules_bar_->setValue(rules_bar_->value() + std::clamp(depth, -edge, edge));
  }
}

void RulesTable::let_go(const Carry& carry, Qt::KeyboardModifiers modifiers) {
  Spot from = carry.from;
  const Spot& to = carry.gap.spot;
  if (carry.fate == Fate::refused) {
    Q_EMIT cursor_->said(
        tr("%1 belongs with the %2, not the %3.")
            .arg(to_qt(from.card), to_qt(deck_key(from.kind)), to_qt(deck_key(to.kind))));
  } else if (carry.fate == Fate::removed) {
    commands_->remove(from);
  } else if (carry.fate == Fate::lands && from.is_card()) {
    if (modifiers.testFlag(Qt::ControlModifier)) {
      from.part = Part::stock_card;  // A card that is taken from the stock stays there too.
    }
    commands_->put_card(from, to, mapToGlobal(carry.pointer));
  } else if (carry.fate == Fate::lands) {
    commands_->record(
        move_rule(from.rule, to.is(Part::rule) ? std::optional(to.rule) : std::nullopt));
    commands_->select(from.rule, {});
  }
}

void RulesTable::drop_carry() {
  scene_.carry.reset();
  pressed_ = {};
  update();
}

void RulesTable::click(const Spot& spot, QPoint point) {
  const QRect rect = scene_.layout.rect_of(spot);
  const QPoint on_screen = mapToGlobal(point);
  choose(spot);
  if (spot.has_face() && TableLayout::flip_button_of(rect).contains(point)) {
    flip(spot);
  } else if (scene_.is_on_arguments(spot, point)) {
    edit_arguments(spot);
  } else if (spot.is(Part::rule) && TableLayout::switch_of(rect).contains(point)) {
    commands_->record(switch_rule(spot.rule));
  } else if (spot.is(Part::rule) && TableLayout::menu_button_of(rect).contains(point)) {
    menus_->open_menu(spot, on_screen);
  }
}

void RulesTable::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    return;
  }
  const Spot pressed = std::exchange(pressed_, {});
  if (scene_.carry) {
    carry_to(event->pos());
    let_go(std::exchange(scene_.carry, std::nullopt).value(), event->modifiers());
  } else if (!pressed.is(Part::none) && pressed == scene_.layout.spot_at(event->pos())) {
    click(pressed, event->pos());
  }
}

void RulesTable::open(const Spot& spot) {
  if (spot.has_face()) {
    flip(spot);
  } else if (spot.is(Part::rule)) {
    commands_->define_rule(spot.rule);
  } else {
    menus_->open_add_menu(spot, mapToGlobal(scene_.layout.rect_of(spot).center()));
  }
}

void RulesTable::mouseDoubleClickEvent(QMouseEvent* event) {
  const Spot spot = scene_.layout.spot_at(event->pos());
  if (spot.is(Part::rule) &&
      TableLayout::switch_of(scene_.layout.rect_of(spot)).contains(event->pos())) {
    mousePressEvent(event);
  } else if (event->button() == Qt::LeftButton && !spot.is(Part::none)) {
    choose(spot);
    open(spot);
  }
}

void RulesTable::wheelEvent(QWheelEvent* event) {
  QScrollBar* bar =
      scene_.layout.stock_area().contains(event->position().toPoint()) ? stock_bar_ : rules_bar_;
  const int pixels =
      event->pixelDelta().isNull() ? event->angleDelta().y() * 2 / 3 : event->pixelDelta().y();
  bar->setValue(bar->value() - pixels);
}

void RulesTable::step_choice(QPoint way, Qt::KeyboardModifiers modifiers) {
  if (modifiers.testFlag(Qt::ShiftModifier)) {
    commands_->shift(scene_.chosen, way.x() + way.y());
  } else {
    choose(scene_.layout.neighbour(scene_.chosen, way));
  }
}

void RulesTable::keyPressEvent(QKeyEvent* event) {
  const Spot spot = scene_.chosen;
  QScrollBar* bar = spot.is(Part::stock_card) ? stock_bar_ : rules_bar_;
  if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
    event->ignore();
    return;
  }
  switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
      step_choice({event->key() == Qt::Key_Left ? -1 : 1, 0}, event->modifiers());
      break;
    case Qt::Key_Up:
    case Qt::Key_Down:
      step_choice({0, event->key() == Qt::Key_Up ? -1 : 1}, event->modifiers());
      break;
    case Qt::Key_PageUp:
      bar->triggerAction(QScrollBar::SliderPageStepSub);
      break;
    case Qt::Key_PageDown:
      bar->triggerAction(QScrollBar::SliderPageStepAdd);
      break;
    case Qt::Key_Home:
      bar->triggerAction(QScrollBar::SliderToMinimum);
      break;
    case Qt::Key_End:
      bar->triggerAction(QScrollBar::SliderToMaximum);
      break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      open(spot);
      break;
    case Qt::Key_F2:
      edit_arguments(spot);
      break;
    case Qt::Key_A:
    case Qt::Key_Insert:
      menus_->open_add_menu(spot, mapToGlobal(reveal(spot).center()));
      break;
    case Qt::Key_Space:
      if (spot.is(Part::rule) || spot.is(Part::modifier)) {
        commands_->record(switch_rule(spot.rule));
      }
      break;
    case Qt::Key_Delete:
    case Qt::Key_Backspace:
      commands_->remove(spot);
      break;
    case Qt::Key_Escape:
      drop_carry();
      break;
    default:
      event->ignore();
  }
}

void RulesTable::contextMenuEvent(QContextMenuEvent* event) {
  const bool by_mouse = event->reason() == QContextMenuEvent::Mouse;
  const Spot spot = by_mouse ? scene_.layout.spot_at(event->pos()) : scene_.chosen;
  choose(spot);
  menus_->open_menu(spot, by_mouse ? event->globalPos() : mapToGlobal(reveal(spot).center()));
}

}  // namespace elsewhen::ide
