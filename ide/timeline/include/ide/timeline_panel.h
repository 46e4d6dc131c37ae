#pragma once

#include <QWidget>

#include "ide/cursor.h"
#include "ide/timeline_view.h"

class QComboBox;
class QMenu;
class QToolButton;

namespace elsewhen::ide {

/// The tree of branches, with its filter, its bookmarks and a list of the file's roots.
class TimelinePanel : public QWidget {
  Q_OBJECT

public:
  explicit TimelinePanel(Cursor& cursor, QWidget* parent = nullptr);

  TimelineView& view() const { return *view_; }

private:
  QWidget* make_bar();
  QWidget* make_roots_bar();
  QToolButton* make_filter();
  void list_bookmarks(QMenu& menu);
  void list_roots();
  void go_to_root(int index);
  void follow_cursor();

  Cursor* cursor_;
  TimelineView* view_;
  QToolButton* played_line_ = nullptr;
  QWidget* roots_bar_ = nullptr;
  QComboBox* roots_ = nullptr;
  QToolButton* previous_root_ = nullptr;
  QToolButton* next_root_ = nullptr;
};

}  // namespace elsewhen::ide
