#pragma once

#include <QRect>
#include <QStyledItemDelegate>

#include "stats_model.h"

class QAbstractItemView;

namespace elsewhen::ide {

/// Paints the cells of the stats.
class StatCells : public QStyledItemDelegate {
public:
  /// The view owns it, and shows that model.
  StatCells(QAbstractItemView& view, const StatsModel& model);

  /// Where a boolean's toggle lies in its cell.
  static QRect toggle_in(const QRect& cell);
  /// Where the link lies in the cell of a stat that holds an entity.
  static QRect arrow_in(const QRect& cell);

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;

private:
  void paint_ground(QPainter& painter, const QRect& cell, const QModelIndex& index) const;
  bool begins_group(const QModelIndex& index) const;

  QAbstractItemView* view_;
  const StatsModel* model_;
};

}  // namespace elsewhen::ide
