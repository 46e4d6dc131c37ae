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

/// Two moments side by side, with their differences marked and listed.
class ComparePanel : public QWidget {
  Q_OBJECT

public:
  explicit ComparePanel(Cursor& cursor, QWidget* parent = nullptr);

  Moment left() const;
  Moment right() const;

  /// Shows the two moments, and takes the cursor to one of them so that both step on from there.
  void compare(const Moment& left, const Moment& right);
  /// Goes to the first turn after which the two branches' worlds differ.
  void find_first_difference();

protected:
  void showEvent(QShowEvent* event) override;

private:
  QWidget* make_bar();
  void set_up_table();
  void choose_branches();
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
  bool is_chosen_ = false;
  bool is_behind_cursor_ = true;
  bool is_loading_ = false;
  bool is_outdated_ = true;
  bool is_showing_selection_ = false;
  bool is_searching_ = false;
  /// Counts the searches, so that one that was called off does not go on.
  int search_ = 0;
};

}  // namespace elsewhen::ide
