#pragma once

#include <vector>

#include <QTableView>

#include "sql_rows.h"

namespace elsewhen::ide {

/// Shows a query's rows so that numbers, text and NULL can be told apart.
class SqlTable : public QTableView {
public:
  /// The rows must outlive it.
  explicit SqlTable(SqlRows& rows);

  // Both start with a heading.

  QString all_as_csv() const;
  QString selection_as_csv() const;

private:
  void fit_columns();
  QString as_csv(const std::vector<bool>& wanted) const;

  SqlRows* rows_;
};

}  // namespace elsewhen::ide
