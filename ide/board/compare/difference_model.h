#pragma once

#include <vector>

#include <QAbstractTableModel>

#include "elsewhen/difference.h"

namespace elsewhen::ide {

/// Entity, stat, left and right.
class DifferenceModel : public QAbstractTableModel {
  Q_OBJECT

public:
  using QAbstractTableModel::QAbstractTableModel;

  void show(std::vector<Difference> differences, const QString& left, const QString& right);
  const std::vector<Difference>& all() const { return differences_; }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  std::vector<Difference> differences_;
  QString left_ = tr("Left");
  QString right_ = tr("Right");
};

}  // namespace elsewhen::ide
