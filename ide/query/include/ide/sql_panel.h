#pragma once

#include <vector>

#include <QStringList>
#include <QWidget>

#include "elsewhen/sql_guide.h"

#include "ide/cursor.h"

class QLabel;
class QMenu;
class QStackedWidget;
class QToolButton;
class QTreeWidget;

namespace elsewhen::ide {

class SqlEditor;
class SqlRunner;
class SqlTable;

/// A read-only SQL console on the match file. A row that names a moment leads there.
///
/// Queries run on a thread and a connection of their own, so they go on during a run, and
/// destroying the panel cancels them. A failure goes to the problems, and the panel answers the
/// Cursor::problem_wanted() that leads back to it.
class SqlPanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit SqlPanel(Cursor& cursor, QWidget* parent = nullptr);

protected:
  void showEvent(QShowEvent* event) override;

private:
  QWidget* make_query_side();
  void make_table();
  void make_view_list();
  QWidget* make_answer_side();
  void follow_runner();
  void list_views();
  void list_examples(QMenu& menu);
  void list_earlier(QMenu& menu);
  void run();
  void ask(const QString& sql);
  void ask_where_to_save();
  void show_failure(const Problem& problem);
  void show_page(QWidget* page);
  void set_status(const QString& status);
  QString row_count() const;

  Cursor* cursor_;
  SqlRunner* runner_;
  SqlEditor* editor_ = nullptr;
  SqlTable* table_ = nullptr;
  QTreeWidget* view_list_ = nullptr;
  QLabel* error_ = nullptr;
  QLabel* status_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  /// The table or the error, whichever the last query gave. Null before the first.
  QWidget* answer_ = nullptr;
  QToolButton* cancel_ = nullptr;
  QToolButton* recall_ = nullptr;
  QToolButton* show_views_ = nullptr;
  QToolButton* copy_ = nullptr;
  QToolButton* save_ = nullptr;
  QString answer_status_;
  QStringList earlier_;
  std::vector<SqlView> views_;
};

}  // namespace elsewhen::ide
