#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include <QAbstractTableModel>

#include "elsewhen/modified.h"

#include "ide/cursor.h"

namespace elsewhen::ide {

/// One entity's plans and stats, and below them links to the entities that it holds or is joined
/// to. The first column names, and the second gives the value.
class StatsModel : public QAbstractTableModel {
  Q_OBJECT

public:
  struct Row {
    enum class Kind : std::uint8_t {
      stat,
      link,      ///< Its key is the heading of its group, and its value the entity.
      more,      ///< Stands for the rest of a group.
      step,      ///< Of a plan. Its key is its turn.
      call_off,  ///< Its value is the plan.
    };

    Kind kind = Kind::stat;
    Key key;
    Value value{};
    QString text{};       ///< What a row that is no stat says.
    bool lit = false;     ///< Whether the selected effect changed it.
    Value effective{};    ///< Nil unless a modifier changes it.
    QString condition{};  ///< What a step expects.
  };

  using QAbstractTableModel::QAbstractTableModel;

  /// It keeps nothing of the frame but values.
  void show(const Frame& frame, const Selection& selection, bool with_bookkeeping,
            const std::vector<ModifiedStat>& modified);
  /// Has the next show() list more of a group of links.
  void widen(const Key& group);

  const EntityId& entity() const { return entity_; }
  const Row& row(const QModelIndex& index) const {
    return rows_.at(static_cast<std::size_t>(index.row()));
  }
  /// Invalid if the entity has no such stat.
  QModelIndex find(const Key& key) const;

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  void add_links(std::vector<Row>& rows, const Frame& frame) const;
  void replace_rows(std::vector<Row> rows);

  EntityId entity_;
  std::vector<Row> rows_;
  std::map<Key, std::size_t> widened_;
};

}  // namespace elsewhen::ide
