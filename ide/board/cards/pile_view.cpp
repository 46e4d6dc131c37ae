#include "pile_view.h"

#include <algorithm>

#include <QLabel>
#include <QMouseEvent>
#include <QPainter>

#include "elsewhen/stats.h"

#include "ide/colours.h"
#include "ide/controls.h"
#include "ide/text.h"

#include "card_painter.h"
#include "close_up.h"
#include "paint/lettering.h"
#include "pile_card.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

QColor felt_of(const BoardLook& look, const Theme& theme) {
  const QColor felt = colour_or(look.frame, QColor(0x2A6450));
  return theme.dark ? felt.darker(150) : felt;
}

/// The mat says whose it is.
QString caption_of(const TablePile& pile, const Mat& mat) {
  const QString whose = mat.title + "'s ";
  const QString title =
      pile.title.startsWith(whose) ? capitalised(pile.title.mid(whose.size())) : pile.title;
  return pile.is_row && pile.size > 1 ? QString("%1 · %2").arg(title, QString::number(pile.size))
                                      : title;
}

void paint_mat(QPainter& painter, const Mat& mat, const MatArea& area, const QColor& ink) {
  if (mat.owner) {
    painter.setPen(QPen(with_alpha(mat.colour.lighter(130), 170), 1.5));
    painter.setBrush(QColor(0, 0, 0, 38));
    painter.drawRoundedRect(area.outline, 10, 10);
    set_font(painter, 11, QFont::Bold);
    const QString title = elided(painter, mat.title, area.outline.width() / 2);
    const QRectF tag(area.outline.topLeft() + QPointF(10, -3),
                     QSizeF(painter.fontMetrics().horizontalAdvance(title) + 16, 16));
    painter.setPen(Qt::NoPen);
    painter.setBrush(mat.colour);
    painter.drawRoundedRect(tag, 8, 8);
    painter.setPen(ink_on(mat.colour));
    painter.drawText(tag, Qt::AlignCenter, title);
  }
  painter.setPen(with_alpha(ink, 225));
  for (std::size_t i = 0; i < mat.piles.size(); ++i) {
    const PileArea& pile = area.piles[i];
    set_font(painter, std::clamp(pile.cards.height() / 9, 10.0, 12.0));
    const int lines = pile.caption.height() >= 2 * painter.fontMetrics().height() ? 2 : 1;
    painter.drawText(
        pile.caption, int{Qt::AlignHCenter} | int{Qt::TextWordWrap} | int{Qt::TextDontClip},
        elided(painter, caption_of(mat.piles[i], mat), lines * qRound(pile.caption.width())));
  }
}

}  // namespace

PileView::PileView(Cursor& cursor, MovePicker& picker, BoardView& view, Art& art, CloseUp& close_up)
    : cursor_(&cursor),
      picker_(picker),
      view_(&view),
      art_(&art),
      close_up_(&close_up),
      reason_(plain_label({}, "refusal", this)) {
  setObjectName("piles");
  setAccessibleName(tr("Card table"));
  setFocusPolicy(Qt::NoFocus);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setWidget(new QWidget);
  widget()->setFocusPolicy(Qt::ClickFocus);
  widget()->installEventFilter(this);
  reason_->setObjectName("table_reason");
  reason_->setAttribute(Qt::WA_TransparentForMouseEvents);
  reason_->hide();
  hide();
  connect(&view, &BoardView::aim_changed, this, &PileView::show_reason);
}

void PileView::refresh() {
  const FramePointer& frame = view_->frame();
  mats_ = frame ? read_mats(*frame, picker_, cursor_->selection().entity) : Mats();
  QStringList lines;
  for (const Mat& mat : mats_.all) {
    for (const TablePile& pile : mat.piles) {
      lines << QString("%1: %2").arg(pile.title, QString::number(pile.size));
    }
  }
  setAccessibleDescription(lines.join('\n'));
  arrange();
}

PileCard& PileView::button(std::size_t index) {
  if (index == buttons_.size()) {
    auto* made = buttons_.emplace_back(new PileCard(*art_, widget()));
    made->installEventFilter(this);
    connect(made, &PileCard::clicked, this, [this, made] { press(TableCard(made->card())); });
  }
  return *buttons_[index];
}

void PileView::arrange() {
  std::vector<MatShape> shapes;
  bool has_lit = false;
  for (const Mat& mat : mats_.all) {
    shapes.emplace_back();
    for (const TablePile& pile : mat.piles) {
      std::size_t& longest = longest_[pile.id];
      longest = pile.is_row ? std::max(longest, pile.cards.size()) : 1;
      shapes.back().push_back({longest, pile.is_large});
      has_lit = has_lit || std::ranges::any_of(pile.cards, &TableCard::is_lit);
    }
  }
  layout_ = lay_out_piles(shapes, mats_.far, maximumViewportSize());
  widget()->resize(layout_.size.toSize());

  std::size_t used = 0;
  constexpr int rim = PileCard::rim;
  for (std::size_t m = 0; m < mats_.all.size(); ++m) {
    for (std::size_t p = 0; p < mats_.all[m].piles.size(); ++p) {
      const std::vector<TableCard>& cards = mats_.all[m].piles[p].cards;
      for (std::size_t c = 0; c < cards.size(); ++c) {
        PileCard& each = button(used++);
        each.set(cards[c], cards[c].id == cursor_->selection().entity, has_lit);
        const QRectF area = layout_.mats[m].piles[p].card(c, cards.size());
        each.setGeometry(
            QRect(area.topLeft().toPoint(), area.size().toSize()).adjusted(-rim, -rim, rim, rim));
        each.show();
      }
    }
  }
  for (; used < buttons_.size(); ++used) {
    buttons_[used]->setObjectName({});
    buttons_[used]->hide();
  }
  widget()->update();
}

void PileView::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  arrange();
}

void PileView::press(const TableCard& card) {
  if (!widget()->isAncestorOf(focusWidget())) {
    widget()->setFocus();
  }
  if (view_->frame() && !picker_.press(card.pick)) {
    select(card);
  }
}

void PileView::select(const TableCard& card) {
  const Value& pile = view_->frame()->world->get(card.id, keys::location);
  // Another click goes on to the pile, which spreads it out.
  const bool goes_on = card.id == cursor_->selection().entity && !card.is_spot;
  cursor_->select_entity(goes_on && pile.is(ValueType::entity) ? pile.as_entity() : card.id);
}

void PileView::point_at(const PileCard* button) {
  close_up_->put_away();
  if (button == nullptr) {
    picker_.point_at(std::nullopt);
    return;
  }
  picker_.point_at(button->card().pick);
  const TableCard& card = button->card();
  constexpr int readable = 140;
  const bool says_all =
      card.face.is_back || (button->width() >= readable && !has_card_shaped_art(card.face, *art_));
  if (!card.is_spot && (!says_all || !card.face.refusal.isEmpty())) {
    close_up_->open_beside(card.face, *button);
  }
}

void PileView::show_reason() {
  const QString& reason = view_->aim().reason;
  reason_->setVisible(!reason.isEmpty() && view_->isHidden());
  reason_->setText(reason);
  reason_->adjustSize();
  reason_->move(std::max(0, width() - reason_->width() - 8), 8);
}

void PileView::paint_felt() {
  const FramePointer& frame = view_->frame();
  const QColor felt = felt_of(frame ? frame->game->look.board() : BoardLook(), theme_of(palette()));
  QPainter painter(widget());
  QRadialGradient light(widget()->rect().center(), 0.7 * widget()->width());
  light.setColorAt(0, felt.lighter(116));
  light.setColorAt(1, felt.darker(116));
  painter.fillRect(widget()->rect(), light);
  painter.setRenderHint(QPainter::Antialiasing);
  for (std::size_t i = 0; i < mats_.all.size(); ++i) {
    paint_mat(painter, mats_.all[i], layout_.mats[i], ink_on(felt));
  }
}

bool PileView::eventFilter(QObject* receiver, QEvent* event) {
  const QEvent::Type type = event->type();
  if (receiver == widget() && type == QEvent::Paint) {
    paint_felt();
    return true;
  }
  if (receiver == widget() && type == QEvent::MouseButtonPress) {
    cursor_->select_entity(std::nullopt);
  }
  const auto* card = dynamic_cast<const PileCard*>(receiver);
  if (card == nullptr || !view_->frame()) {
    return QScrollArea::eventFilter(receiver, event);
  }
  if (type == QEvent::Enter || type == QEvent::Leave) {
    point_at(type == QEvent::Enter ? card : nullptr);
  } else if (type == QEvent::MouseButtonPress &&
             static_cast<QMouseEvent*>(event)->button() == Qt::RightButton) {
    select(TableCard(card->card()));
    return true;
  }
  return false;
}

}  // namespace elsewhen::ide
