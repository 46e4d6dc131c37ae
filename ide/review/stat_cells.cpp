#include "stat_cells.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "ide/theme.h"

#include "stats_view.h"
#include "wording.h"

namespace elsewhen::ide {
namespace {

using Row = StatsModel::Row;

constexpr int inset = 8;

class Cells final : public QStyledItemDelegate {
public:
  explicit Cells(StatsView* view) : QStyledItemDelegate(view), view_(view) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Theme& theme = theme_of(view_->palette());
    const Row& row = view_->stats().row(index);
    painter->save();
    paint_ground(*painter, option.rect, index);
    painter->setRenderHint(QPainter::Antialiasing);
    QRect area = option.rect.adjusted(inset, 0, -2, 0);
    const bool is_value = index.column() == 1;
    const bool is_stat = row.kind == Row::Kind::stat;
    if (is_value && row.value.is(ValueType::boolean)) {
      paint_toggle(*painter, toggle_in(option.rect), row.value.is_true(), theme);
      area.setLeft(toggle_in(option.rect).right() + inset);
    } else if (is_value && is_stat && row.value.is(ValueType::entity)) {
      painter->setPen(theme.accent);
      painter->drawText(view_->link_area(index), Qt::AlignCenter, "→");
      area.setRight(area.right() - link_arrow_width);
    }
    const bool is_modified = !row.effective.is_nil();
    QFont font = option.font;
    font.setBold((row.lit || is_modified) && is_value);
    font.setItalic(is_stat && is_engines(row.key));
    painter->setFont(font);
    const bool is_plain = (is_stat && !is_modified) || row.kind == Row::Kind::step;
    const QColor of_value = is_plain ? theme.text : theme.accent;
    painter->setPen(is_value ? of_value : theme.muted);
    const auto write = [&](const QString& text) {
      const QFontMetrics sizes(font);
      painter->drawText(area, int{Qt::AlignVCenter} | int{Qt::TextSingleLine},
                        sizes.elidedText(text, Qt::ElideRight, area.width()));
      area.setLeft(area.left() + sizes.horizontalAdvance(text) + inset);
    };
    if (is_value && !row.condition.isEmpty()) {
      write(row.text);
      painter->setPen(theme.muted);
      write(row.condition);
    } else {
      write(index.data().toString());
    }
    painter->restore();
  }

private:
  void paint_ground(QPainter& painter, const QRect& cell, const QModelIndex& index) const {
    const Theme& theme = theme_of(view_->palette());
    const Row& row = view_->stats().row(index);
    const bool is_current = index.row() == view_->currentIndex().row();
    if (is_current) {
      painter.fillRect(cell, theme.selected);
    } else if (row.lit) {
      QColor glow = theme.highlight;
      glow.setAlpha(45);
      painter.fillRect(cell, glow);
    }
    if (index.column() == 0 && (is_current || row.lit)) {
      painter.fillRect(cell.left(), cell.top(), row.lit || view_->hasFocus() ? 4 : 2, cell.height(),
                       row.lit ? theme.highlight : theme.accent);
    }
    if (index.row() > 0 && begins_group(index)) {
      painter.fillRect(cell.left(), cell.top(), cell.width(), 1, theme.line);
    }
  }

  bool begins_group(const QModelIndex& index) const {
    const Row::Kind kind = view_->stats().row(index).kind;
    if (kind == Row::Kind::stat) {
      return view_->stats().row(index.siblingAtRow(index.row() - 1)).kind != kind;
    }
    return kind == Row::Kind::link && !index.siblingAtColumn(0).data().toString().isEmpty();
  }

  static void paint_toggle(QPainter& painter, const QRectF& area, bool on, const Theme& theme) {
    const double radius = area.height() / 2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(on ? theme.accent : theme.muted);
    painter.drawRoundedRect(area, radius, radius);
    painter.setBrush(theme.panel);
    painter.drawEllipse({on ? area.right() - radius : area.left() + radius, area.center().y()},
                        radius - 2, radius - 2);
  }

  StatsView* view_;
};

}  // namespace

QRect toggle_in(const QRect& cell) {
  return {cell.left() + inset, cell.center().y() - 6, 26, 14};
}

QAbstractItemDelegate* new_stat_cells(StatsView& view) {
  return new Cells(&view);
}

}  // namespace elsewhen::ide
