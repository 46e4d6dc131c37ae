#include "hand_view.h"

#include <algorithm>

#include <QAbstractButton>
#include <QMouseEvent>
#include <QPainter>

#include "ide/discard.h"
#include "ide/text.h"

#include "card_painter.h"
#include "mats.h"
#include "moves/picks.h"
#include "view/stage.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

/// More than this would take too long to lay out, and can still be typed.
constexpr std::size_t most_cards = 300;

struct CardGrid {
  int columns = 1;
  QSize card;
};

/// Upright cards if all of them can be read that way, and else strips.
CardGrid grid_for(int count, QSize room) {
  constexpr int narrowest = 106;
  constexpr int widest = 190;
  CardGrid best;
  for (int columns = 1; columns <= count; ++columns) {
    const int height = room.height() / ((count + columns - 1) / columns);
    const int width = std::min({room.width() / columns, height * 5 / 6, widest});
    if (width >= narrowest && width > best.card.width()) {
      best = {columns, {width, std::min(height, width * 8 / 5)}};
    }
  }
  if (best.card.isValid()) {
    return best;
  }
  return {1, {room.width(), std::clamp(room.height() / std::max(count, 1), 38, 80)}};
}

}  // namespace

class HandCard : public QAbstractButton {
public:
  HandCard(Art& art, QWidget* parent) : QAbstractButton(parent), art_(&art) {
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
  }

  void set(const CardFace& face, bool is_chosen) {
    if (face_ != face || is_chosen_ != is_chosen) {
      face_ = face;
      is_chosen_ = is_chosen;
      setAccessibleName(capitalised(to_qt(face.portrait.title)));
      setAccessibleDescription(face.refusal.isEmpty() ? to_qt(face.portrait.text) : face.refusal);
      setCursor(face.refusal.isEmpty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
      update();
    }
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    const Theme& theme = theme_of(palette());
    const int gap = height() < 48 ? 2 : 3;
    const QRectF area = QRectF(rect()).adjusted(3, gap, -3, -gap);
    paint_card(painter, area, face_, *art_, theme);
    if (is_chosen_ || hasFocus() || (underMouse() && face_.refusal.isEmpty())) {
      painter.setRenderHint(QPainter::Antialiasing);
      painter.setPen(QPen(theme.accent, is_chosen_ ? 3 : 1.5));
      painter.drawRoundedRect(area.adjusted(-1, -1, 1, 1), 8, 8);
    }
  }

private:
  Art* art_;
  CardFace face_;
  bool is_chosen_ = false;
};

HandView::HandView(StepPicker& picker, StepTool& tool, BoardView& view, Art& art)
    : picker_(&picker), tool_(&tool), view_(&view), art_(&art) {
  setObjectName("hand");
  setAccessibleName(tr("Hand"));
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidget(new QWidget);
  widget()->setAutoFillBackground(false);
  viewport()->setAutoFillBackground(false);
}

std::vector<HandView::Slot> HandView::cards_of_step() const {
  const Frame& frame = *view_->frame();
  std::vector<Slot> dealt;
  if (const StepPicker::Level* level = picker_->level()) {
    for (std::size_t i = 0; i < level->step.picks.size() && dealt.size() < most_cards; ++i) {
      Pick pick = level->step.picks[i];
      if (level->step.count) {
        pick.verdict.decision = level->begun;
      }
      if (const auto card = card_of(frame, pick.value); card && !lies_on_table(frame, pick.value)) {
        dealt.push_back(
            {pick, make_face(frame, *card, pick.verdict), picker_->toggled().contains(i), i});
      }
    }
  }
  return dealt;
}

std::vector<HandView::Slot> HandView::first_cards() const {
  const Frame& frame = *view_->frame();
  std::vector<Slot> dealt;
  const Value::List chosen = picker_->chosen();
  for (const Offer::Opening& opening : picker_->openings()) {
    for (Pick pick : opening.step.picks) {
      const std::optional<Portrait> card = card_of(frame, pick.value);
      if (!card || lies_on_table(frame, pick.value) || dealt.size() == most_cards) {
        continue;
      }
      pick.verdict = opening.step.count ? opening.verdict : pick.verdict;
      const Slot slot{pick, make_face(frame, *card, pick.verdict),
                      std::ranges::count(chosen, pick.value) > 0};
      const auto same =
          std::ranges::find(dealt, pick.value, [](const Slot& each) { return each.pick.value; });
      if (same == dealt.end()) {
        dealt.push_back(slot);
      } else if (!same->pick.verdict.decision && pick.verdict.decision) {
        *same = slot;
      }
    }
  }
  return dealt;
}

void HandView::refresh() {
  slots_ = cards_of_step();
  if (slots_.empty()) {
    slots_ = first_cards();
  }
  while (cards_.size() > slots_.size()) {
    HandCard* card = cards_.back();
    cards_.pop_back();
    discard(*card);
  }
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (i == cards_.size()) {
      cards_.push_back(new HandCard(*art_, widget()));
      cards_[i]->installEventFilter(this);
      cards_[i]->show();
      connect(cards_[i], &HandCard::clicked, this, [this, i] { press(Slot(slots_.at(i))); });
    }
    cards_[i]->setObjectName("card_" + to_qt(slots_[i].pick.label));
    cards_[i]->set(slots_[i].face, slots_[i].is_chosen);
  }
  arrange();
}

void HandView::arrange() {
  const int count = static_cast<int>(cards_.size());
  const auto [columns, size] = grid_for(count, viewport()->size());
  const int left = (viewport()->width() - columns * size.width()) / 2;
  for (int i = 0; HandCard * card : cards_) {
    card->setGeometry(
        {QPoint(left + i % columns * size.width(), i / columns * size.height()), size});
    ++i;
  }
  widget()->resize(viewport()->width(), (count + columns - 1) / columns * size.height());
}

void HandView::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  arrange();
}

void HandView::press(const Slot& slot) {
  view_->setFocus();
  if (picker_->openings().empty()) {
    return;
  }
  if (!slot.pick.verdict.decision) {
    tool_->refuse(slot.pick.verdict);
  } else if (slot.index) {
    picker_->choose(*slot.index);
  } else if (slot.is_chosen) {
    picker_->cancel();
  } else {
    picker_->hold(picker_->starts_with(slot.pick.value),
                  is_carrying_ ? IfWhole::wait : IfWhole::play);
  }
}

void HandView::carry(const Slot& slot, QPoint on_board) {
  Stage& stage = view_->stage();
  if (!std::exchange(is_carrying_, true)) {
    if (!slot.is_chosen) {
      press(slot);
    }
    if (slot.pick.verdict.decision) {
      stage.pointer.picture = stage.picture_of({EntityId(), slot.face.portrait.appearance},
                                               palette(), view_->tile_size(), devicePixelRatioF());
    }
  }
  if (!stage.pointer.picture.isNull()) {
    stage.pointer.at = on_board;
    tool_->hover(view_->spot_at(on_board));
    view_->update();
  }
}

void HandView::put_down(QPoint on_board) {
  is_carrying_ = false;
  if (!std::exchange(view_->stage().pointer.picture, {}).isNull()) {
    tool_->drop(BoardTool::Grip::thing, {}, view_->spot_at(on_board));
    view_->update();
  }
}

bool HandView::eventFilter(QObject* receiver, QEvent* event) {
  const auto found = std::ranges::find(cards_, receiver);
  const auto index = static_cast<std::size_t>(found - cards_.begin());
  if (found == cards_.end() || index >= slots_.size() || !view_->frame()) {
    return QScrollArea::eventFilter(receiver, event);
  }
  HandCard& card = **found;
  const Slot& slot = slots_[index];
  if (event->type() == QEvent::Enter || event->type() == QEvent::Leave) {
    Q_EMIT pointed_at(event->type() == QEvent::Enter ? &slot.face : nullptr, &card);
  }
  const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
  if (mouse == nullptr) {
    return false;
  }
  constexpr int slack = 8;
  const QPoint on_board = view_->mapFromGlobal(card.mapToGlobal(mouse->pos()));
  if (event->type() == QEvent::MouseButtonPress) {
    pressed_at_ = on_board;
    Q_EMIT pointed_at(nullptr, &card);
  } else if (event->type() == QEvent::MouseMove && mouse->buttons().testFlag(Qt::LeftButton) &&
             (is_carrying_ || (on_board - pressed_at_).manhattanLength() > slack)) {
    card.setDown(false);
    carry(Slot(slot), on_board);
    return true;
  } else if (event->type() == QEvent::MouseButtonRelease && is_carrying_) {
    put_down(on_board);
  }
  return false;
}

}  // namespace elsewhen::ide
