#include "review_view.h"

#include <algorithm>
#include <array>

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ide/theme.h"

#include "paragraph.h"

namespace elsewhen::ide {
namespace {

constexpr int arrow_width = 18;
constexpr int dot_width = 15;

class RowHeights final : public QStyledItemDelegate {
public:
  explicit RowHeights(ReviewView* view) : QStyledItemDelegate(view), view_(view) {}

  QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
    return {1, view_->height_of(index)};
  }

private:
  ReviewView* view_;
};

/// Long chains of effects stop moving right, so that their words keep some room.
int indent_of(const QModelIndex& index) {
  int depth = 0;
  for (QModelIndex above = index.parent(); above.isValid() && depth < 8; above = above.parent()) {
    ++depth;
  }
  return 2 + depth * 12;
}

bool is_heading(ReviewSpot::Kind kind) {
  return kind == ReviewSpot::Kind::turn || kind == ReviewSpot::Kind::move;
}

int padding_of(ReviewSpot::Kind kind) {
  return kind == ReviewSpot::Kind::turn ? 4 : 2;
}

void draw_arrow(QPainter& painter, QPointF centre, bool open, const QColor& colour) {
  const std::array<QPointF, 3> down{{{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}};
  QPolygonF arrow;
  for (const QPointF& point : down) {
    arrow << centre + (open ? point : point.transposed());
  }
  painter.setPen(QPen(colour, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(arrow);
}

}  // namespace

ReviewView::ReviewView(ReviewModel& model, QWidget* parent) : QTreeView(parent), model_(&model) {
  setObjectName("review");
  setAccessibleName(tr("What happened"));
  setProperty("keeps_keys", true);
  setHeaderHidden(true);
  setIndentation(0);
  setAutoScroll(false);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setContextMenuPolicy(Qt::CustomContextMenu);
  setMinimumSize(60, 40);
  setItemDelegate(new RowHeights(this));
  setModel(&model);
}

void ReviewView::unfold(const QModelIndex& row, bool with_changes) {
  constexpr int few = 6;
  const int count = model_->rowCount(row);
  if (model_->spot(row).kind == ReviewSpot::Kind::effect && (!with_changes || count > few)) {
    return;
  }
  setExpanded(row, count > 0);
  // Of a turn with very many moves, only the one that the cursor is in opens.
  for (int child = 0; child < count && count <= 2 * few; ++child) {
    unfold(model_->index(child, 0, row), with_changes);
  }
}

void ReviewView::unfold_briefly(const QModelIndex& row, int& rows_left) {
  const int count = rows_left > 0 ? model_->rowCount(row) : 0;
  if (count == 0 || model_->spot(model_->index(0, 0, row)).kind == ReviewSpot::Kind::change) {
    return;
  }
  expand(row);
  rows_left -= count;
  for (int child = 0; child < count; ++child) {
    unfold_briefly(model_->index(child, 0, row), rows_left);
  }
}

QFont ReviewView::detail_font(ReviewSpot::Kind kind) const {
  QFont chosen = font();
  chosen.setBold(is_heading(kind));
  return chosen;
}

ReviewView::Setting ReviewView::typeset(const QModelIndex& index) const {
  const ReviewModel::Words& words = model_->words(index);
  const ReviewSpot::Kind kind = model_->spot(index).kind;
  const QFont second_font = detail_font(kind);
  const int left = indent_of(index) + arrow_width + (words.colour.isValid() ? dot_width : 0);
  // Room is kept for the scroll bar, so that its coming and going moves no words.
  const QString sign = model_->sign(index);
  const int sign_width = sign.isEmpty() ? 0 : QFontMetrics(second_font).horizontalAdvance(sign) + 4;
  const int room = std::max(40, width() - left - 14 - sign_width);
  Setting setting{.runs = {}, .height = padding_of(kind)};
  const auto add = [&setting](const QString& text, int x, Ink ink) {
    setting.runs.push_back({{x, setting.height}, QStaticText(text), ink});
    setting.runs.back().text.setTextFormat(Qt::PlainText);
  };
  const auto add_lines = [&](const QString& text, Ink ink) {
    for (const QString& line : wrap(text, ink == Ink::detail ? second_font : font(), room, 3)) {
      add(line, left, ink);
      setting.height += fontMetrics().height();
    }
  };

  const int text_width = words.text.isEmpty() ? 0 : fontMetrics().horizontalAdvance(words.text) + 8;
  const int detail_width = QFontMetrics(second_font).horizontalAdvance(words.detail);
  const int aside_start = text_width + detail_width + sign_width + 8;
  const bool is_one_line = text_width + detail_width <= room && !words.text.contains('\n');
  const bool aside_fits =
      is_one_line && aside_start + fontMetrics().horizontalAdvance(words.aside) <= room;
  if (!sign.isEmpty()) {
    add(sign, left + (is_one_line ? text_width + detail_width : room) + 3, Ink::sign);
  }
  if (is_one_line) {
    add(words.text, left, Ink::text);
    add(words.detail, left + text_width, Ink::detail);
    if (aside_fits && !words.aside.isEmpty()) {
      add(words.aside, left + aside_start, Ink::aside);
    }
    setting.height += fontMetrics().height();
  } else {
    if (!words.text.isEmpty()) {
      add_lines(words.text, Ink::text);
    }
    if (!words.detail.isEmpty()) {
      add_lines(words.detail, Ink::detail);
    }
  }
  if (!aside_fits && !words.aside.isEmpty()) {
    add_lines(words.aside, Ink::aside);
  }
  setting.height += padding_of(kind);
  return setting;
}

const ReviewView::Setting& ReviewView::setting(const QModelIndex& index) const {
  const ReviewModel::Words& words = model_->words(index);
  const QString key = words.text + '\n' + words.detail + '\n' + words.aside + model_->sign(index) +
                      QChar(indent_of(index)) + QChar(static_cast<int>(model_->spot(index).kind));
  if (settings_.size() > 2000) {
    settings_.clear();
  }
  const auto known = settings_.find(key);
  return known != settings_.end() ? *known : *settings_.insert(key, typeset(index));
}

int ReviewView::height_of(const QModelIndex& index) const {
  return index.isValid() ? setting(index).height : 0;
}

void ReviewView::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const Theme& theme = theme_of(palette());
  const ReviewSpot::Kind kind = model_->spot(index).kind;
  const QRect area(0, option.rect.top(), viewport()->width(), option.rect.height());
  painter->save();
  if (index == currentIndex()) {
    painter->fillRect(area, theme.selected);
    painter->fillRect(0, area.top(), hasFocus() ? 4 : 2, area.height(), theme.accent);
  } else if (kind == ReviewSpot::Kind::turn) {
    painter->fillRect(area, theme.raised);
  }
  painter->setOpacity(model_->is_ahead(index) ? 0.55 : 1);
  painter->setRenderHint(QPainter::Antialiasing);

  const int indent = indent_of(index);
  const double middle = area.top() + padding_of(kind) + fontMetrics().height() / 2.0;
  if (model_->hasChildren(index)) {
    draw_arrow(*painter, {indent + arrow_width / 2.0, middle}, isExpanded(index), theme.muted);
  }
  if (const QColor& colour = model_->words(index).colour; colour.isValid()) {
    painter->setPen(theme.muted);
    painter->setBrush(colour);
    painter->drawEllipse(QPointF(indent + arrow_width + 5, middle), 4.5, 4.5);
  }
  QColor first = kind == ReviewSpot::Kind::effect ? theme.text : theme.muted;
  if (kind == ReviewSpot::Kind::page) {
    first = theme.accent;
  }
  for (const Run& run : setting(index).runs) {
    const QColor& other = run.ink == Ink::aside ? theme.muted : first;
    const QColor& strong = run.ink == Ink::sign ? theme.bad : theme.text;
    const bool is_strong = run.ink == Ink::detail || run.ink == Ink::sign;
    painter->setFont(is_strong ? detail_font(kind) : font());
    painter->setPen(is_strong ? strong : other);
    painter->drawStaticText(area.topLeft() + run.at, run.text);
  }
  painter->restore();
}

void ReviewView::resizeEvent(QResizeEvent* event) {
  if (std::exchange(typeset_width_, width()) != width()) {
    settings_.clear();
    scheduleDelayedItemsLayout();
  }
  QTreeView::resizeEvent(event);
  if (event->size().height() < event->oldSize().height() && currentIndex().isValid()) {
    scrollTo(currentIndex());
  }
}

void ReviewView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::FontChange) {
    settings_.clear();
    scheduleDelayedItemsLayout();
  }
  QTreeView::changeEvent(event);
}

// The current row is a place in time, so only a deliberate click or key may change it: not gaining
// the focus, not a mouse that slips while the rows move, and not a stray letter.

void ReviewView::focusInEvent(QFocusEvent* /*event*/) {
  viewport()->update();
}

void ReviewView::mouseMoveEvent(QMouseEvent* /*event*/) {}

void ReviewView::keyboardSearch(const QString& /*text*/) {}

void ReviewView::mousePressEvent(QMouseEvent* event) {
  const QModelIndex index = indexAt(event->pos());
  if (!index.isValid() || event->button() != Qt::LeftButton) {
    return;
  }
  if (event->pos().x() < indent_of(index) + arrow_width && model_->hasChildren(index)) {
    setExpanded(index, !isExpanded(index));
  } else if (index == currentIndex() || model_->spot(index).kind == ReviewSpot::Kind::page) {
    Q_EMIT activated(index);
  } else {
    setCurrentIndex(index);
  }
}

void ReviewView::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
}

}  // namespace elsewhen::ide
