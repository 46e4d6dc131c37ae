#pragma once

#include <string>
#include <vector>

#include <QAbstractTableModel>
#include <QTableView>

#include "elsewhen/sql_query.h"

namespace elsewhen::ide {

/// The rows that a query has given so far.
class SqlRows : public QAbstractTableModel {
public:
  using QAbstractTableModel::QAbstractTableModel;

  void begin(std::vector<std::string> columns);
  void append(std::vector<SqlRow> rows);

  const std::vector<std::string>& columns() const { return columns_; }
  const std::vector<SqlRow>& rows() const { return rows_; }
  const SqlCell& cell(const QModelIndex& index) const;

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  std::vector<std::string> columns_;
  std::vector<SqlRow> rows_;
};

class SqlTable : public QTableView {
public:
  explicit SqlTable(SqlRows& rows, QWidget* parent = nullptr);

  /// With a heading.
  QString as_csv(bool only_selected) const;

private:
  void fit_columns();

  SqlRows* rows_;
};

}  // namespace elsewhen::ide
