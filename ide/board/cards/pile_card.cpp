#include "pile_card.h"

#include <algorithm>

#include <QPainter>

#include "ide/text.h"

#include "card_face.h"
#include "card_painter.h"
#include "paint/fixed_colours.h"
#include "paint/lettering.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

// They lie on the felt, which no theme changes much.
constexpr QColor glow{0xFF, 0xD5, 0x4A};
constexpr QColor chosen_glow{0x6E, 0xC1, 0xFF};

}  // namespace

PileCard::PileCard(Art& art, QWidget* parent) : QAbstractButton(parent), art_(&art) {
  setAttribute(Qt::WA_Hover);
}

void PileCard::set(const TableCard& card, bool is_selected, bool has_rivals) {
  card_ = card;
  is_selected_ = is_selected;
  has_rivals_ = has_rivals;
  const Portrait& portrait = card.face.portrait;
  setObjectName("card_" + to_qt(card.id));
  setAccessibleName(card.face.is_back ? tr("A card, face down")
                                      : capitalised(to_qt(portrait.title)));
  setAccessibleDescription(card.face.refusal.isEmpty() ? to_qt(portrait.text) : card.face.refusal);
  setCursor(card.is_lit ? Qt::PointingHandCursor : Qt::ArrowCursor);
  setFocusPolicy(card.is_lit || card.is_chosen ? Qt::TabFocus : Qt::NoFocus);
  update();
}

void PileCard::paint_stack(QPainter& painter, const QRectF& area) const {
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(0, 0, 0, 60));
  const double radius = std::max(7.0, area.width() / 11);
  painter.drawRoundedRect(area.translated(0, 1.5), radius, radius);
  painter.setPen(QColor(0, 0, 0, 110));
  painter.setBrush(QColor(0xE4E0D6));
  for (std::size_t below = std::min<std::size_t>(card_.stack, 3); below > 1; --below) {
    const double offset = 2 * static_cast<double>(below - 1);
    painter.drawRoundedRect(area.translated(offset, offset), radius, radius);
  }
}

void PileCard::paint_size(QPainter& painter, const QRectF& area) const {
  const QString text = QString::number(card_.stack);
  const double height = std::clamp(area.width() / 3.4, 15.0, 24.0);
  set_font(painter, 0.68 * height, QFont::Bold);
  QRectF pill(0, 0, std::max(height, painter.fontMetrics().horizontalAdvance(text) + 9.0), height);
  pill.moveBottomRight(area.bottomRight() + QPointF(rim - 1, 1));
  painter.setPen(QPen(Qt::white, 1));
  painter.setBrush(plate_colour);
  painter.drawRoundedRect(pill, height / 2, height / 2);
  painter.drawText(pill, Qt::AlignCenter, text);
}

void PileCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF area = rect().adjusted(rim, rim, -rim, -rim);
  if (card_.is_spot) {
    painter.setPen(QPen(QColor(255, 255, 255, 80), 1.2, Qt::DashLine));
    painter.setBrush(QColor(0, 0, 0, 24));
    painter.drawRoundedRect(area, 7, 7);
  } else {
    paint_stack(painter, area);
    CardFace face = card_.face;
    if (!has_rivals_ && !face.is_too_dear()) {
      face.refusal.clear();
    }
    paint_on_table(painter, area, face, *art_, theme_of(palette()));
  }
  painter.setBrush(Qt::NoBrush);
  if (card_.is_lit || card_.is_chosen) {
    const QColor colour = card_.is_chosen ? chosen_glow : glow;
    const bool is_strong = card_.is_chosen || underMouse() || hasFocus();
    painter.setPen(QPen(colour, is_strong ? 4 : 2.2));
    painter.drawRoundedRect(area.adjusted(-0.5, -0.5, 0.5, 0.5), 7.5, 7.5);
  }
  if (is_selected_) {
    painter.setPen(QPen(Qt::white, 1.5, Qt::DashLine));
    painter.drawRoundedRect(area.adjusted(-3.5, -3.5, 3.5, 3.5), 10, 10);
  }
  if (card_.stack > 0) {
    paint_size(painter, area);
  }
}

}  // namespace elsewhen::ide
