#include "review_view.h"

#include <algorithm>
#include <array>
#include <utility>

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ide/line_wrap.h"
#include "ide/theme.h"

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
  constexpr int deepest = 8;
  constexpr int step = 12;
  int depth = 0;
  for (QModelIndex above = index.parent(); above.isValid() && depth < deepest;
       above = above.parent()) {
    ++depth;
  }
  return 2 + depth * step;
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

ReviewView::ReviewView(ReviewModel& model) : model_(&model) {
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

void ReviewView::open_at(const QModelIndex& row) {
  for (QModelIndex above = row; above.isValid(); above = above.parent()) {
    expand(above);
  }
  setCurrentIndex(row);
}

void ReviewView::scroll_row_to(const QModelIndex& row, int top) {
  // Asking where the row is may lay the rows out, and so move the bar.
  const int distance = visualRect(row).top() - top;
  verticalScrollBar()->setValue(verticalScrollBar()->value() + distance);
}

QFont ReviewView::font_of(Ink ink, ReviewSpot::Kind kind) const {
  QFont chosen = font();
  if (ink == Ink::detail || ink == Ink::sign) {
    chosen.setBold(is_heading(kind));
  }
  return chosen;
}

QColor ReviewView::colour_of(Ink ink, ReviewSpot::Kind kind) const {
  const Theme& theme = theme_of(palette());
  switch (ink) {
    case Ink::detail:
      return theme.text;
    case Ink::aside:
      return theme.muted;
    case Ink::sign:
      return theme.bad;
    case Ink::text:
      break;
  }
  if (kind == ReviewSpot::Kind::page) {
    return theme.accent;
  }
  return kind == ReviewSpot::Kind::effect ? theme.text : theme.muted;
}

ReviewView::TypesetRow ReviewView::typeset(const QModelIndex& index) const {
  constexpr int gap = 8;
  constexpr int narrowest = 40;
  constexpr int most_lines = 3;
  // Room is kept for the scroll bar, so that its coming and going moves no words.
  constexpr int scroll_bar_width = 14;

  const RowWords& words = model_->words(index);
  const ReviewSpot::Kind kind = model_->spot(index).kind;
  const QString sign = model_->sign(index);
  const auto width_of = [&](const QString& text, Ink ink) {
    return QFontMetrics(font_of(ink, kind)).horizontalAdvance(text);
  };
  const int left = indent_of(index) + arrow_width + (words.colour.isValid() ? dot_width : 0);
  const int sign_width = sign.isEmpty() ? 0 : width_of(sign, Ink::sign) + 4;
  const int room = std::max(narrowest, width() - left - scroll_bar_width - sign_width);
  const int detail_start = words.text.isEmpty() ? 0 : width_of(words.text, Ink::text) + gap;
  const int detail_end = detail_start + width_of(words.detail, Ink::detail);
  const int aside_start = detail_end + sign_width + gap;
  const bool is_one_line = detail_end <= room && !words.text.contains('\n');
  const bool aside_fits = is_one_line && aside_start + width_of(words.aside, Ink::aside) <= room;

  TypesetRow row{.runs = {}, .height = padding_of(kind)};
  const auto add = [&](const QString& text, int start, Ink ink) {
    if (!text.isEmpty()) {
      row.runs.push_back({{left + start, row.height}, QStaticText(text), ink});
      row.runs.back().text.setTextFormat(Qt::PlainText);
    }
  };
  const auto add_lines = [&](const QString& text, Ink ink) {
    if (text.isEmpty()) {
      return;
    }
    for (const QString& line : wrap_lines(text, font_of(ink, kind), room, most_lines)) {
      add(line, 0, ink);
      row.height += fontMetrics().height();
    }
  };
  add(sign, (is_one_line ? detail_end : room) + 3, Ink::sign);
  if (is_one_line) {
    add(words.text, 0, Ink::text);
    add(words.detail, detail_start, Ink::detail);
    if (aside_fits) {
      add(words.aside, aside_start, Ink::aside);
    }
    row.height += fontMetrics().height();
  } else {
    add_lines(words.text, Ink::text);
    add_lines(words.detail, Ink::detail);
  }
  if (!aside_fits) {
    add_lines(words.aside, Ink::aside);
  }
  row.height += padding_of(kind);
  return row;
}

const ReviewView::TypesetRow& ReviewView::typeset_row(const QModelIndex& index) const {
  constexpr qsizetype most_kept = 2000;
  const RowWords& words = model_->words(index);
  const QString key = words.text + '\n' + words.detail + '\n' + words.aside + model_->sign(index) +
                      QChar(indent_of(index)) + QChar(static_cast<int>(model_->spot(index).kind));
  if (typeset_rows_.size() > most_kept) {
    typeset_rows_.clear();
  }
  const auto known = typeset_rows_.find(key);
  return known != typeset_rows_.end() ? *known : *typeset_rows_.insert(key, typeset(index));
}

void ReviewView::typeset_anew() {
  typeset_rows_.clear();
  scheduleDelayedItemsLayout();
}

int ReviewView::height_of(const QModelIndex& index) const {
  return index.isValid() ? typeset_row(index).height : 0;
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
  for (const Run& run : typeset_row(index).runs) {
    painter->setFont(font_of(run.ink, kind));
    painter->setPen(colour_of(run.ink, kind));
    painter->drawStaticText(area.topLeft() + run.at, run.text);
  }
  painter->restore();
}

void ReviewView::resizeEvent(QResizeEvent* event) {
  if (std::exchange(typeset_width_, width()) != width()) {
    typeset_anew();
  }
  QTreeView::resizeEvent(event);
  if (event->size().height() < event->oldSize().height() && currentIndex().isValid()) {
    scrollTo(currentIndex());
  }
}

void ReviewView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::FontChange) {
    typeset_anew();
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
