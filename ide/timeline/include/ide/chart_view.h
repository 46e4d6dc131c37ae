#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <QPixmap>
#include <QWidget>

#include "ide/chart_line.h"
#include "ide/cursor.h"

namespace elsewhen::ide {

class ChartLoader;
class ChartPlot;

/// One stat over turns, with a line for each branch. Its object name is `chart`.
class ChartView : public QWidget {
  Q_OBJECT

public:
  explicit ChartView(Cursor& cursor, QWidget* parent = nullptr);
  ~ChartView() override;

  const std::optional<StatName>& stat() const { return stat_; }
  void set_stat(const StatName& stat);

  /// In the order that their branches were made.
  const std::vector<ChartLine>& lines() const;
  /// How many branches could have had a line.
  std::size_t candidates() const;
  /// None if that line has no number there.
  std::optional<QPoint> position_of(BranchId branch, Turn turn) const;
  /// The labels of the value axis, from the bottom up.
  QStringList value_labels() const;
  /// What is said of the point under the mouse. Empty if there is none.
  QString readout() const;

Q_SIGNALS:
  /// The stat or the lines have changed.
  void changed();

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void changeEvent(QEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

private:
  struct Spot {
    BranchId branch;
    Turn turn;
  };

  void catch_up();
  void fit();
  QRect legend_row(std::size_t index) const;
  std::optional<Spot> spot_at(QPoint point) const;
  Moment moment_at(const Spot& spot) const;
  void paint_lines();
  void paint_cursor(QPainter& painter) const;
  void paint_legend(QPainter& painter) const;
  void paint_readout(QPainter& painter) const;

  Cursor* cursor_;
  ChartLoader* loader_;
  std::optional<StatName> stat_;
  std::unique_ptr<ChartPlot> plot_;  ///< Null while there is no number to draw.
  int legend_width_ = 0;
  /// The grid and the lines, which a step of the cursor leaves as they are. Null if out of date.
  QPixmap drawing_;
  BranchId emphasised_;
  std::optional<QPoint> mouse_;
  bool is_dragging_ = false;
};

}  // namespace elsewhen::ide
