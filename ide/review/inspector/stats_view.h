#pragma once

#include <QTableView>

#include "stats_model.h"

namespace elsewhen::ide {

class ValueEditor;

/// Why nothing can be edited at the cursor, as a sentence. Empty if it can.
QString why_not_editable(const Cursor& cursor);

/// The selected entity's stats and links. Its current row is the selection's key.
class StatsView : public QTableView {
  Q_OBJECT

public:
  explicit StatsView(Cursor& cursor);

  /// Catches up with the frame and the selection.
  void refresh();
  void show_bookkeeping(bool shown);
  const StatsModel& stats() const { return *model_; }

  /// Opens the stat's editor, or flips it if it is a toggle.
  void edit_stat(const Key& key);
  void remove_stat(const Key& key);

protected:
  using QTableView::edit;
  bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void updateGeometries() override;
  void scrollContentsBy(int right, int down) override;
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void ask_for_modifiers();
  /// The part of a row that leads to its entity. Null if it names none.
  QRect link_area(const QModelIndex& index) const;
  /// Says why not, if the stat is listed.
  bool may_edit(const Key& key);
  // These two return whether they had a use for it.
  bool click(QPoint at);
  bool take_key(const QModelIndex& index, int key);
  void call_off(const EntityId& plan);
  void follow(const QModelIndex& index);
  void place_editor();
  void close_editor();

  Cursor* cursor_;
  StatsModel* model_;
  bool following_ = false;  ///< While the current row is brought into line with the selection.
  /// It is tied to a stat and not to a row, so that it outlasts the frames that arrive meanwhile.
  ValueEditor* editor_ = nullptr;
  StatName edited_;
  /// The last question about modifiers, and the last answer for that entity.
  std::weak_ptr<const Frame> asked_frame_;
  EntityId asked_entity_;
  std::vector<ModifiedStat> modified_;
};

}  // namespace elsewhen::ide
