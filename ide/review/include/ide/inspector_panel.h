#pragma once

#include <memory>

#include <QWidget>

#include "ide/cursor.h"

class QMenu;

namespace elsewhen::ide {

struct Answer;

/// The selected entity's stats, to read and to edit, and the answers to "Why?" and "Why not?".
class InspectorPanel : public QWidget {
  Q_OBJECT

public:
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
  EntityId entity() const;
  void catch_up();
  void remark_on_preview();
  void enable_actions();
  void offer_menu(QPoint at);
  void list_rules(QMenu& menu);
  void explain(const EntityId& entity, Key key);
  void explain_refusal(const Text& rule);
  void ask(const EntityId& entity, std::function<Answer(Match&)> question);

  Cursor* cursor_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace elsewhen::ide
