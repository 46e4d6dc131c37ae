#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <QAbstractScrollArea>

#include "ide/cursor.h"

class QMenu;

namespace elsewhen::ide {

class Glossary;
class Outline;
class Surveyor;
class TreeLayout;
struct TreeChoices;
struct TreeMetrics;
struct TreeRow;

/// The drawn tree. Its object name is `timeline`. Points are those of its viewport().
class TimelineView : public QAbstractScrollArea {
  Q_OBJECT

public:
  explicit TimelineView(Cursor& cursor, QWidget* parent = nullptr);
  ~TimelineView() override;

  /// The node that holds a moment. None if it is scrolled out of view, folded away or left out.
  std::optional<QPoint> position_of(const Moment& moment) const;
  /// The handle beside a branch's name, which folds it.
  std::optional<QPoint> handle_of(BranchId branch) const;

  /// All that is written in the row at a point, without the marks. Empty if there is no row.
  QString text_at(QPoint point) const;
  /// The tooltip of that row.
  QString description_at(QPoint point) const;
  /// Where another branch reaches the same position as this moment's node.
  std::optional<Moment> meeting_of(const Moment& moment) const;

  /// Branches that lead to the cursor, or to one that is shown, stay in view.
  void show_made_by(MadeBy made_by, bool shown);
  void show_hidden(bool shown);

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  bool viewportEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

private:
  TreeMetrics metrics() const;
  std::optional<int> row_at(QPoint point) const;
  std::optional<int> cursor_row() const;
  std::optional<QPoint> position_of_row(int row) const;
  void catch_up();
  void follow_cursor();
  bool unfold_way_to(const Moment& moment);
  void lay_out();
  void gloss_rows_in_view();
  void rearrange(const std::function<void()>& change);
  void fit_scroll_bars();
  void scroll_to(int row);
  void scroll_sideways_to(int row);
  void hover(std::optional<int> row);
  void toggle_branch(BranchId branch);
  void toggle_stretch(const TreeRow& row);
  QMenu* menu_for(int row, const Moment& moment);

  Cursor* cursor_;
  Surveyor* surveyor_;
  Glossary* glossary_;
  /// The surveyor's, without its secrets. Null until a viewer needs it.
  std::shared_ptr<const Outline> veiled_;
  std::unique_ptr<TreeChoices> choices_;
  std::unique_ptr<TreeLayout> layout_;
  /// The branch that the layout was made for.
  std::optional<BranchId> followed_;
  std::optional<int> hovered_;
  /// Whether the cursor's row is held in view as the tree grows. Scrolling away ends that.
  bool holds_cursor_ = true;
};

}  // namespace elsewhen::ide
