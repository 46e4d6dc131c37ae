#include "stat_cells.h"

#include <QAbstractItemView>
#include <QPainter>

#include "ide/colours.h"
#include "ide/theme.h"

#include "engine_stats.h"

namespace elsewhen::ide {
namespace {

using Kind = StatRow::Kind;

constexpr int inset = 8;
constexpr int arrow_width = 26;

void paint_toggle(QPainter& painter, const QRectF& area, bool on, const Theme& theme) {
  const double radius = area.height() / 2;
  painter.setPen(Qt::NoPen);
  painter.setBrush(on ? theme.accent : theme.muted);
  painter.drawRoundedRect(area, radius, radius);
  painter.setBrush(theme.panel);
  painter.drawEllipse({on ? area.right() - radius : area.left() + radius, area.center().y()},
                      radius - 2, radius - 2);
}

/// Writes as much as fits, and returns the room that is left after it.
QRect write(QPainter& painter, QRect area, const QString& text) {
  const QFontMetrics sizes = painter.fontMetrics();
  painter.drawText(area, int{Qt::AlignVCenter} | int{Qt::TextSingleLine},
                   sizes.elidedText(text, Qt::ElideRight, area.width()));
  area.setLeft(area.left() + sizes.horizontalAdvance(text) + inset);
  return area;
}

QRect text_area_of(const QRect& cell) {
  return cell.adjusted(inset, 0, -2, 0);
}

void paint_value(QPainter& painter, const QRect& cell, QFont font, const StatRow& row,
                 const QString& text, const Theme& theme) {
  QRect area = text_area_of(cell);
  if (row.value.is(ValueType::boolean)) {
    const QRect toggle = StatCells::toggle_in(cell);
    paint_toggle(painter, toggle, row.value.is_true(), theme);
    area.setLeft(toggle.right() + inset);
  } else if (row.kind == Kind::stat && row.value.is(ValueType::entity)) {
    painter.setPen(theme.accent);
    painter.drawText(StatCells::arrow_in(cell), Qt::AlignCenter, "→");
    area.setRight(area.right() - arrow_width);
  }
  const bool is_modified = !row.effective.is_nil();
  const bool is_plain = (row.kind == Kind::stat && !is_modified) || row.kind == Kind::step;
  font.setBold(row.lit || is_modified);
  painter.setFont(font);
  painter.setPen(is_plain ? theme.text : theme.accent);
  if (row.condition.isEmpty()) {
    write(painter, area, text);
  } else {
    area = write(painter, area, row.text);
    painter.setPen(theme.muted);
    write(painter, area, row.condition);
  }
}

}  // namespace

StatCells::StatCells(QAbstractItemView& view, const StatsModel& model)
    : QStyledItemDelegate(&view), view_(&view), model_(&model) {}

QRect StatCells::toggle_in(const QRect& cell) {
  return {cell.left() + inset, cell.center().y() - 6, 26, 14};
}

QRect StatCells::arrow_in(const QRect& cell) {
  return {QPoint(cell.right() - arrow_width, cell.top()), cell.bottomRight()};
}

void StatCells::paint(QPainter* painter, const QStyleOptionViewItem& option,
                      const QModelIndex& index) const {
  const Theme& theme = theme_of(view_->palette());
  const StatRow& row = model_->row(index);
  const QString text = index.data().toString();
  QFont font = option.font;
  font.setItalic(row.kind == Kind::stat && is_set_by_engine(row.key));
  painter->save();
  paint_ground(*painter, option.rect, index);
  painter->setRenderHint(QPainter::Antialiasing);
  if (index.column() == StatsModel::value_column) {
    paint_value(*painter, option.rect, font, row, text, theme);
  } else {
    painter->setFont(font);
    painter->setPen(theme.muted);
    write(*painter, text_area_of(option.rect), text);
  }
  painter->restore();
}

void StatCells::paint_ground(QPainter& painter, const QRect& cell, const QModelIndex& index) const {
  const Theme& theme = theme_of(view_->palette());
  const StatRow& row = model_->row(index);
  const bool is_current = index.row() == view_->currentIndex().row();
  if (is_current) {
    painter.fillRect(cell, theme.selected);
  } else if (row.lit) {
    const QColor glow = with_alpha(theme.highlight, 45);
    painter.fillRect(cell, glow);
  }
  if (index.column() == StatsModel::key_column && (is_current || row.lit)) {
    painter.fillRect(cell.left(), cell.top(), row.lit || view_->hasFocus() ? 4 : 2, cell.height(),
                     row.lit ? theme.highlight : theme.accent);
  }
  if (index.row() > 0 && begins_group(index)) {
    painter.fillRect(cell.left(), cell.top(), cell.width(), 1, theme.line);
  }
}

bool StatCells::begins_group(const QModelIndex& index) const {
  const Kind kind = model_->row(index).kind;
  if (kind == Kind::stat) {
    return model_->row(index.siblingAtRow(index.row() - 1)).kind != kind;
  }
  return kind == Kind::link &&
         !index.siblingAtColumn(StatsModel::key_column).data().toString().isEmpty();
}

}  // namespace elsewhen::ide
