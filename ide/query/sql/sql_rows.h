#pragma once

#include <string>
#include <vector>

#include <QAbstractTableModel>

#include "elsewhen/sql_query.h"

namespace elsewhen::ide {

/// The rows that a query has given so far.
class SqlRows : public QAbstractTableModel {
public:
  using QAbstractTableModel::QAbstractTableModel;

  /// Drops the rows of the query before.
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

}  // namespace elsewhen::ide
