#pragma once

#include <QWidget>

#include "ide/calendar_view.h"
#include "ide/cursor.h"

class QMenu;
class QToolButton;

namespace elsewhen::ide {

/// A calendar whose columns follow the selection until they are pinned. Adding or removing one
/// pins them. It answers Cursor::calendar_wanted().
class CalendarPanel : public QWidget {
  Q_OBJECT

public:
  explicit CalendarPanel(Cursor& cursor, QWidget* parent = nullptr);

  CalendarView& view() const { return *view_; }

protected:
  void showEvent(QShowEvent* event) override;

private:
  /// Whether the selection has plans whose stats are not the first columns.
  bool lacks_planned_stat() const;
  void follow_selection();
  void set_columns(const std::vector<CalendarColumn>& columns);
  void add(const CalendarColumn& column);
  void remove(std::size_t column);
  void list_branches(QMenu& menu);

  Cursor* cursor_;
  CalendarView* view_;
  QToolButton* pin_;
  QToolButton* add_branch_ = nullptr;
};

}  // namespace elsewhen::ide
