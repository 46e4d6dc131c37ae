#pragma once

#include <cstdint>

#include <QWidget>

#include "ide/cursor.h"

class QLabel;
class QTableView;
class QToolButton;

namespace elsewhen::ide {

class CompareSide;
class DifferenceModel;

/// Two moments side by side, with their differences marked and listed. Until the user chooses, they
/// are the cursor's turn on its branch and on the nearest other. It loads nothing while it is
/// hidden.
class ComparePanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit ComparePanel(Cursor& cursor, QWidget* parent = nullptr);

  /// Where the sides have been sent. The boards and the list follow a little later.
  Moment left() const;
  Moment right() const;

  /// Shows the two moments, and takes the cursor to one of them so that both step on from there.
  void compare(const Moment& left, const Moment& right);
  /// Goes to the first turn after which the two branches' worlds differ, or says that there is
  /// none. It returns at once, and searches on another thread.
  void find_first_difference();

protected:
  void showEvent(QShowEvent* event) override;

private:
  QWidget* make_bar();
  void set_up_table();
  void choose_branches();
  /// Does nothing unless the sides are behind the cursor.
  void follow_cursor();
  void keep_choice();
  void load();
  void list_differences();
  void finish_loading();
  void show_selection();
  void search_from(BranchId left, BranchId right, Turn turn);
  void set_searching(bool searching);

  Cursor* cursor_;
  CompareSide* left_;
  CompareSide* right_;
  DifferenceModel* model_;
  QTableView* table_;
  QLabel* summary_;
  QToolButton* first_ = nullptr;
  QToolButton* together_ = nullptr;
  Lane* lane_;
  /// How many turns the right side is ahead.
  std::int64_t lead_ = 0;
  /// Whether the user has chosen the branches.
  bool is_chosen_ = false;
  bool is_behind_cursor_ = true;
  bool is_loading_ = false;
  /// Whether a side has moved since the last load began.
  bool is_outdated_ = true;
  bool is_showing_selection_ = false;
  bool is_searching_ = false;
  /// Counts the searches, so that one that was called off does not go on.
  int search_ = 0;
};

}  // namespace elsewhen::ide
