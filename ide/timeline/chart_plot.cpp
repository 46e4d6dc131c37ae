#include "chart_plot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QPainter>

#include "ide/colours.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

/// Leaves room to subtract one value from another.
constexpr double largest = 1e300;

/// The least of 1, 2 and 5 times a power of ten that is no smaller.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least * 0.999) {
      return factor * power;
    }
  }
  return 10 * power;
}

struct Extent {
  double low = largest;
  double high = -largest;
  bool is_whole = true;
};

Extent extent_of(const std::vector<ChartLine>& lines) {
  Extent extent;
  for (const ChartLine& line : lines) {
    for (const LinePoint& point : line.points) {
      if (point.value) {
        const double value = std::clamp(*point.value, -largest, largest);
        extent.low = std::min(extent.low, value);
        extent.high = std::max(extent.high, value);
        extent.is_whole = extent.is_whole && value == std::floor(value);
      }
    }
  }
  return extent;
}

/// Gathers a line's points by the column of pixels that they fall in.
class Stroke {
public:
  /// A line that is not dense is drawn point by point, which is smoother.
  Stroke(QPainter& painter, const QColor& colour, double width, bool is_dense)
      : painter_(&painter), colour_(colour), width_(width), is_dense_(is_dense) {
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
  }

  void reach(QPointF point) {
    if (is_down_ && (!is_dense_ || point.x() - last_.x() >= 2)) {
      finish_column();
      painter_->drawLine(last_, point);
      start_column(point);
    } else if (!is_down_) {
      painter_->drawPoint(point);
      start_column(point);
    } else {
      if (point.x() - column_ >= 1) {
        finish_column();
        start_column(last_);
      }
      top_ = std::min(top_, point.y());
      bottom_ = std::max(bottom_, point.y());
      is_crowded_ = true;
    }
    last_ = point;
    is_down_ = true;
  }

  void lift() {
    finish_column();
    is_down_ = false;
  }

private:
  void start_column(QPointF point) {
    column_ = point.x();
    top_ = point.y();
    bottom_ = point.y();
  }

  void finish_column() {
    if (std::exchange(is_crowded_, false)) {
      painter_->fillRect(
          QRect(QPoint(static_cast<int>(column_), qRound(top_ - width_ / 2)),
                QPoint(static_cast<int>(last_.x()), qRound(bottom_ + width_ / 2) - 1)),
          colour_);
    }
  }

  QPainter* painter_;
  QColor colour_;
  double width_;
  bool is_dense_;
  QPointF last_;
  double column_ = 0;
  double top_ = 0;
  double bottom_ = 0;
  bool is_down_ = false;
  bool is_crowded_ = false;
};

}  // namespace

QFont chart_font(QFont font) {
  font.setPointSizeF(font.pointSizeF() * 0.9);
  return font;
}

void paint_readout_box(QPainter& painter, const Theme& theme, const QRect& box, const QString& text,
                       const QColor& border) {
  painter.setPen(border);
  painter.setBrush(theme.raised);
  painter.drawRoundedRect(QRectF(box).translated(0.5, 0.5), 4, 4);
  painter.setPen(theme.text);
  painter.drawText(box, Qt::AlignCenter, text);
}

QString short_number(double value) {
  const bool keeps_digits = value == std::floor(value) || std::abs(value) >= 1000;
  return keeps_digits && std::abs(value) < 1e15 ? QString::number(value, 'f', 0)
                                                : QString::number(value, 'g', 4);
}

std::optional<ChartPlot> ChartPlot::fit(const std::vector<ChartLine>& lines, Turn last,
                                        const QRect& room, const QFontMetrics& font) {
  auto [low, high, is_whole] = extent_of(lines);
  if (low > high) {
    return std::nullopt;
  }
  const double size = std::max(std::abs(low), std::abs(high));
  if (high - low <= std::max(size * 1e-9, 1 / largest)) {
    const double around = size > 1 / largest ? size / 10 : 1;
    low -= around;
    high += around;
  }
  ChartPlot plot;
  plot.last_ = std::max(last, Turn(1));
  plot.area_ = room.adjusted(0, font.height() * 2 / 3, 0, -font.height() - 7);
  const int most_steps = std::clamp(plot.area_.height() / (font.height() + 12), 1, 8);
  plot.step_ = std::max(round_step((high - low) / most_steps), is_whole ? 1.0 : 0.0);
  const double lowest = std::floor(low / plot.step_ + 1e-9);
  plot.low_ = lowest * plot.step_;
  plot.steps_ = std::max(1, static_cast<int>(std::ceil(high / plot.step_ - 1e-9) - lowest));

  int widest = 0;
  for (const QString& label : plot.value_labels()) {
    widest = std::max(widest, font.horizontalAdvance(label));
  }
  plot.area_.setLeft(room.left() + widest + 16);
  plot.area_.setSize(plot.area_.size().expandedTo({2, 2}));
  return plot;
}

double ChartPlot::x_of(Turn turn) const {
  return area_.left() +
         static_cast<double>(turn.number) * (area_.width() - 1) / static_cast<double>(last_.number);
}

double ChartPlot::y_of(double value) const {
  return area_.bottom() -
         (std::clamp(value, -largest, largest) - low_) / (step_ * steps_) * (area_.height() - 1);
}

Turn ChartPlot::turn_at(int x) const {
  const double share = std::clamp((x - area_.left()) / (area_.width() - 1.0), 0.0, 1.0);
  return Turn(std::llround(share * static_cast<double>(last_.number)));
}

QStringList ChartPlot::value_labels() const {
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step_) - 1e-9)));
  QStringList labels;
  for (int mark = 0; mark <= steps_; ++mark) {
    const double exact = low_ + mark * step_;
    const double value = std::abs(exact) < step_ / 2 ? 0 : exact;
    labels.append(decimals > 8 || step_ >= 1e9 ? QString::number(value, 'g', 11)
                                               : QString::number(value, 'f', decimals));
  }
  return labels;
}

void ChartPlot::paint_values(QPainter& painter, const Theme& theme) const {
  const QFontMetrics font = painter.fontMetrics();
  const QColor grid = with_alpha(theme.line, 130);
  painter.setPen(theme.muted);
  const QStringList labels = value_labels();
  for (int mark = 0; mark <= steps_; ++mark) {
    const int y = qRound(y_of(low_ + mark * step_));
    painter.fillRect(area_.left(), y, area_.width(), 1, mark == 0 ? theme.line : grid);
    painter.drawText(area_.left() - 7 - font.horizontalAdvance(labels[mark]),
                     y + (font.ascent() - font.descent()) / 2 + 1, labels[mark]);
  }
}

void ChartPlot::paint_turns(QPainter& painter, const Theme& theme, const QRect& taken) const {
  const QFontMetrics font = painter.fontMetrics();
  painter.setPen(theme.muted);
  const int room = font.horizontalAdvance(QString::number(last_.number)) + 36;
  const auto stride = std::llround(
      round_step(std::max(1.0, static_cast<double>(last_.number) * room / area_.width())));
  for (Turn turn(0); turn <= last_; turn = Turn(turn.number + stride)) {
    const int x = qRound(x_of(turn));
    const QString label = QString::number(turn.number);
    painter.fillRect(x, area_.bottom(), 1, 4, theme.line);
    const int half = font.horizontalAdvance(label) / 2;
    if (x + half + 3 < taken.left() || x - half - 3 > taken.right()) {
      painter.drawText(x - half, area_.bottom() + 5 + font.ascent(), label);
    }
  }
}

void ChartPlot::paint_turns_and_cursor(QPainter& painter, const Theme& theme, int x,
                                       Turn turn) const {
  x = std::min(x, area_.right());
  painter.fillRect(x, area_.top() - 4, 1, area_.height() + 8, theme.accent);

  const QString label = QString::number(turn.number);
  const int wide = painter.fontMetrics().horizontalAdvance(label) + 12;
  const QRect tag(x - wide / 2, area_.bottom() + 4, wide, painter.fontMetrics().height() + 1);
  paint_turns(painter, theme, tag);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.accent);
  painter.drawRoundedRect(tag, 4, 4);
  painter.setPen(theme.on_accent);
  painter.drawText(tag, Qt::AlignCenter, label);
}

void ChartPlot::paint_line(QPainter& painter, const ChartLine& line, const QColor& colour,
                           double width) const {
  Stroke stroke(painter, colour, width, line.points.size() > 600);
  for (auto point = line.points.begin(); point != line.points.end(); ++point) {
    if (!point->value) {
      stroke.lift();
      continue;
    }
    // Of the points that share a pixel's width, only the least, the most and the last matter.
    const Turn column_end(point->turn.number + last_.number / area_.width());
    if (point + 1 != line.points.end() && (point + 1)->turn < column_end) {
      const double x = x_of(point->turn) + 0.5;
      double least = point->value.value();
      double most = least;
      stroke.reach({x, y_of(least) + 0.5});
      for (; point + 1 != line.points.end() && point[1].turn < column_end && point[1].value;
           ++point) {
        least = std::min(least, point[1].value.value_or(least));
        most = std::max(most, point[1].value.value_or(most));
      }
      stroke.reach({x, y_of(least) + 0.5});
      stroke.reach({x, y_of(most) + 0.5});
    }
    const double y = y_of(point->value.value()) + 0.5;
    stroke.reach({x_of(point->turn) + 0.5, y});
    const Turn held = point + 1 == line.points.end() ? line.last : (point + 1)->turn.previous();
    if (held > point->turn) {
      stroke.reach({x_of(held) + 0.5, y});
    }
  }
  stroke.lift();
}

}  // namespace elsewhen::ide
