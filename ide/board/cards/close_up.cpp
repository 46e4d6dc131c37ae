#include "close_up.h"

#include <algorithm>

#include <QPainter>
#include <QTimer>

#include "card_painter.h"
#include "paint/fixed_colours.h"
#include "paint/lettering.h"

namespace elsewhen::ide {
namespace {

constexpr int card_margin = 7;
constexpr QSize card_size{CloseUp::full_width - 2 * card_margin, 280};
constexpr int note_height = 64;
constexpr int delay_milliseconds = 300;

QSize size_for(const CardFace& face) {
  return card_size +
         QSize(2 * card_margin, 2 * card_margin + (face.refusal.isEmpty() ? 0 : note_height));
}

}  // namespace

CloseUp::CloseUp(Art& art, QWidget& panel) : QWidget(&panel), art_(&art), delay_(new QTimer(this)) {
  setObjectName("close_up");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  delay_->setSingleShot(true);
  delay_->setInterval(delay_milliseconds);
  connect(delay_, &QTimer::timeout, this, [this] {
    raise();
    show();
  });
  hide();
}

void CloseUp::open(CardFace face, QPoint top_right) {
  resize(size_for(face));
  refusal_ = std::exchange(face.refusal, {});
  face_ = std::move(face);
  move(std::max(0, top_right.x() - width()),
       std::max(0, std::min(top_right.y(), parentWidget()->height() - height())));
  update();
  delay_->start();
}

void CloseUp::open_beside(CardFace face, const QWidget& card) {
  const QPoint corner = card.mapTo(parentWidget(), QPoint());
  const int high = size_for(face).height();
  if (corner.y() >= high) {
    const int right = corner.x() + (card.width() + full_width) / 2;
    open(std::move(face), {std::min(right, parentWidget()->width()), corner.y() - high});
    return;
  }
  open(std::move(face), {corner.x() + (corner.x() >= full_width ? 0 : card.width() + full_width),
                         corner.y() - card_margin});
}

void CloseUp::put_away() {
  delay_->stop();
  hide();
}

void CloseUp::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(0, 0, 0, 16));
  for (int inset = 0; inset < card_margin; ++inset) {
    painter.drawRoundedRect(rect().adjusted(inset, inset + 2, -inset, -inset), 12, 12);
  }
  const QRectF card(QPointF(card_margin, card_margin), card_size);
  if (!refusal_.isEmpty()) {
    const QRectF note(card.left(), card.bottom() - 14, card.width(), note_height + 14);
    painter.setBrush(face_.is_too_dear() ? too_dear_colour : plate_colour);
    painter.drawRoundedRect(note, 7, 7);
    painter.setPen(Qt::white);
    set_font(painter, 12);
    painter.drawText(note.adjusted(8, 14, -8, 0), int{Qt::AlignCenter} | int{Qt::TextWordWrap},
                     refusal_);
  }
  paint_card(painter, card, face_, *art_, theme_of(palette()));
}

}  // namespace elsewhen::ide
