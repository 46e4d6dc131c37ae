#pragma once

#include <memory>

#include <QWidget>

#include "ide/cursor.h"

class QModelIndex;

namespace elsewhen::ide {

/// The action review: what happened in the cursor's turn and around it, in sentences, with the
/// moment's notes. Choosing a row takes the cursor there.
///
/// While it is hidden it holds no frame and does no work.
class ReviewPanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit ReviewPanel(Cursor& cursor, QWidget* parent = nullptr);
  ~ReviewPanel() override;

  /// The notes that are on show, as plain text.
  QString comments() const;
  /// Whether a row of the view is dimmed, as it lies after the cursor.
  bool is_dimmed(const QModelIndex& row) const;

protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  struct Parts;

  void add_comment_button();
  void catch_up();
  void show_rows();
  void unfold_turns();
  QModelIndex row_at_cursor();
  /// For rows that are new.
  void centre_on_cursor();
  /// For rows that stay: it scrolls no more than it must.
  void follow_cursor();
  void apply_filter();
  void pick(const QModelIndex& row);
  void activate(const QModelIndex& row);
  void offer_menu(QPoint at);

  Cursor* cursor_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace elsewhen::ide
