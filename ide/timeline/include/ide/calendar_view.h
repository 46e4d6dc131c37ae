#pragma once

#include <optional>
#include <vector>

#include <QAbstractScrollArea>

#include "elsewhen/workbench.h"

#include "ide/cursor.h"

class QTimer;

namespace elsewhen::ide {

class CalendarValues;
struct CalendarGrid;

struct CalendarColumn {
  StatName stat;
  std::optional<BranchId> branch{};  ///< Without one, it shows the cursor's branch.

  friend bool operator==(const CalendarColumn&, const CalendarColumn&) = default;
};

/// Turns down, and stats across. Its object name is `calendar`. Points are those of its viewport().
class CalendarView : public QAbstractScrollArea {
  Q_OBJECT

public:
  explicit CalendarView(Cursor& cursor, QWidget* parent = nullptr);

  const std::vector<CalendarColumn>& columns() const { return columns_; }
  void set_columns(const std::vector<CalendarColumn>& columns);
  /// The column that the keys act on. It means nothing while there are none.
  std::size_t current_column() const { return current_; }
  /// Also scrolls to it.
  void set_current_column(std::size_t column);

  /// The middle of a cell. None if it is out of view.
  std::optional<QPoint> position_of(Turn turn, std::size_t column) const;
  /// The handle of the now-line. None if it is out of view.
  std::optional<QPoint> now_handle() const;
  /// The cross in a column's heading that removes it.
  QPoint remover_of(std::size_t column) const;
  /// What a cell says. Empty if it has not been read, or if its turn is neither played nor planned.
  QString text_of(Turn turn, std::size_t column) const;
  /// Whether a cell's value differs from the turn before's.
  bool stands_out(Turn turn, std::size_t column) const;
  /// Whether a plan of the cursor's moment sets a cell's value in just that turn.
  bool is_planned(Turn turn, std::size_t column) const;
  /// Whether a cell's branch has reached its turn.
  bool is_played(Turn turn, std::size_t column) const;

Q_SIGNALS:
  void removal_wanted(std::size_t column);

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  bool viewportEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Drag {
    int y = 0;
    int grip = 0;  ///< How far below the middle of its row the now-line was taken hold of.
    BranchId branch;
  };

  CalendarGrid grid() const;
  BranchId branch_of(std::size_t column) const;
  std::optional<StatPoint> plan_for(Turn turn, std::size_t column) const;
  QString description_of(Turn turn, std::size_t column) const;
  bool is_on_now_line(QPoint point) const;
  void catch_up();
  void follow_cursor();
  void fetch();
  void fetch_plans();
  void choose_column(std::size_t column);
  void drag_on();
  void scroll_under_drag();

  Cursor* cursor_;
  CalendarValues* values_;
  QTimer* scroller_;
  std::vector<CalendarColumn> columns_;
  std::size_t current_ = 0;
  std::optional<Drag> drag_;
};

}  // namespace elsewhen::ide
