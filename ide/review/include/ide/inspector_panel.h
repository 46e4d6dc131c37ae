#pragma once

#include <memory>

#include <QWidget>

#include "ide/cursor.h"

class QMenu;

namespace elsewhen::ide {

/// The selected entity's stats, to read and to edit, and the answers to "Why?" and "Why not?".
///
/// With nothing selected it shows the world. It answers Cursor::why_wanted() and
/// Cursor::why_not_wanted() also while it is hidden; the stats catch up when it is shown.
class InspectorPanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit InspectorPanel(Cursor& cursor, QWidget* parent = nullptr);
  ~InspectorPanel() override;

  /// The answer that is on show, a line for each of its parts. Empty if there is none.
  QString answer() const;
  /// Where a stat's value is in the viewport of the stats' view. Null if it is not listed.
  QRect value_area(const Key& key) const;
  /// Whether the stat is lit, as the selected effect changed it.
  bool is_lit(const Key& key) const;

protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  struct Parts;

  void make_actions();
  QWidget* make_heading();
  QWidget* make_tools();
  void catch_up();
  void remark_on_preview();
  void enable_actions();
  void offer_menu(QPoint at);
  void list_rules(QMenu& menu);

  Cursor* cursor_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace elsewhen::ide
