#pragma once

#include <map>
#include <vector>

#include <QAbstractTableModel>

#include "elsewhen/modified.h"

#include "ide/cursor.h"

#include "stat_row.h"

namespace elsewhen::ide {

/// One entity's plans and stats, and below them links to the entities that it holds or is joined
/// to. The first column names, and the second gives the value.
class StatsModel : public QAbstractTableModel {
  Q_OBJECT

public:
  static constexpr int key_column = 0;
  static constexpr int value_column = 1;

  using QAbstractTableModel::QAbstractTableModel;

  /// It keeps nothing of the frame but values. `modified` may be of an earlier frame.
  void show(const Frame& frame, const Selection& selection,
            const std::vector<ModifiedStat>& modified);
  /// Has the next show() list the engine's own stats too, or leave them out.
  void list_bookkeeping(bool lists) { lists_bookkeeping_ = lists; }
  /// Has the next show() list more of a group of links.
  void widen(const Key& group);

  const EntityId& entity() const { return entity_; }
  const StatRow& row(const QModelIndex& index) const {
    return rows_.at(static_cast<std::size_t>(index.row()));
  }
  /// Invalid if the entity has no such stat.
  QModelIndex find(const Key& key) const;

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  void add_links(std::vector<StatRow>& rows, const Frame& frame) const;
  QString key_text(const QModelIndex& index) const;
  void replace_rows(std::vector<StatRow> rows);

  EntityId entity_;
  std::vector<StatRow> rows_;
  bool lists_bookkeeping_ = false;
  /// How many links to list, by the heading of their group.
  std::map<Key, std::size_t> widened_;
};

}  // namespace elsewhen::ide
