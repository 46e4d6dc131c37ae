#pragma once

#include <optional>
#include <vector>

#include <QFontMetrics>
#include <QPolygonF>

#include "ide/reviews.h"

#include "chart_plot.h"

class QWidget;

namespace elsewhen::ide {

/// Where the chances of the cursor's line lie in a widget, and how they are painted. It points into
/// the reviews, so it is made anew for each use.
class AdvantageGraph {
public:
  static bool can_draw(const Cursor& cursor);

  /// Only if can_draw().
  AdvantageGraph(const Cursor& cursor, const QWidget& view);

  const MoveReview& nearest(int x) const;
  /// None if the review, which is one of the line's, has no chance for that player.
  std::optional<QPointF> point_of(const MoveReview& review, const EntityId& player) const;

  void paint(QPainter& painter) const;
  void paint_readout(QPainter& painter, const MoveReview& review, const QString& words) const;

private:
  QFontMetrics sizes() const;
  void place_moves();
  double x_of(const MoveReview& review) const;
  double y_of(double chance, const EntityId& player) const;
  QColor colour_of(const EntityId& player) const;
  bool is_faint(const QColor& colour) const;
  QPolygonF curve_of(const EntityId& player) const;

  void paint_areas(QPainter& painter) const;
  void paint_lines(QPainter& painter) const;
  void paint_cursor(QPainter& painter) const;
  void paint_better_line(QPainter& painter) const;
  void paint_mistake(QPainter& painter, const MoveReview& review) const;
  void paint_legend(QPainter& painter) const;

  const Cursor* cursor_;
  const std::vector<MoveReview>* reviews_;
  const Theme* theme_;
  QFont font_;
  bool is_tug_of_war_;
  std::vector<EntityId> players_;
  QRect legend_;
  ChartPlot plot_;
  std::vector<double> places_;  ///< Across, by review.
};

}  // namespace elsewhen::ide
