#pragma once

#include <optional>
#include <vector>

#include <QColor>
#include <QFont>
#include <QRect>
#include <QString>

#include "ide/chart_line.h"

class QFontMetrics;
class QPainter;

namespace elsewhen::ide {

struct Theme;

/// Where turns and values lie in a chart, between round marks.
class ChartPlot {
public:
  /// `room` holds the axes' labels too. None if no line has a number.
  static std::optional<ChartPlot> fit(const std::vector<ChartLine>& lines, Turn last,
                                      const QRect& room, const QFontMetrics& font);

  const QRect& area() const { return area_; }
  double x_of(Turn turn) const;
  double y_of(double value) const;
  /// The nearest turn on the axis.
  Turn turn_at(int x) const;
  /// The labels of the value axis, from the bottom up.
  QStringList value_labels() const;

  void paint_values(QPainter& painter, const Theme& theme) const;
  /// The axis of turns, and on it the cursor: a line at `x`, with a tag that says `turn`.
  void paint_turns_and_cursor(QPainter& painter, const Theme& theme, int x, Turn turn) const;
  /// Many points in one column of pixels are drawn as one stroke from their least to their most.
  void paint_line(QPainter& painter, const ChartLine& line, const QColor& colour,
                  double width) const;

private:
  /// It leaves out the labels that would touch `taken`.
  void paint_turns(QPainter& painter, const Theme& theme, const QRect& taken) const;

  QRect area_;
  Turn last_;
  double low_ = 0;
  double step_ = 1;
  int steps_ = 1;
};

/// The font of a chart's labels, in a widget with that font.
QFont chart_font(QFont font);

/// The box that tells what is under the mouse.
void paint_readout_box(QPainter& painter, const Theme& theme, const QRect& box, const QString& text,
                       const QColor& border);

/// Short enough for a legend or a cell. Whole numbers keep all their digits.
QString short_number(double value);

}  // namespace elsewhen::ide
