#include "stats_model.h"

#include <algorithm>
#include <set>
#include <utility>

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "effect_changes.h"
#include "engine_stats.h"
#include "plan_rows.h"
#include "record_words.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t first_links = 12;
constexpr std::size_t further_links = 100;

std::set<Key> changed_by(const TurnRecord& record, std::size_t effect, const EntityId& entity) {
  std::set<Key> changed;
  if (effect == 0) {
    return changed;
  }
  for (const Change& change : changes_of(record, effect)) {
    if (change.entity == entity) {
      changed.insert(change.key);
    }
  }
  return changed;
}

QString value_text(const StatRow& row) {
  QString text = row.kind == StatRow::Kind::stat ? brief(row.value) : row.text;
  if (!row.condition.isEmpty()) {
    text += " · " + row.condition;
  }
  if (!row.effective.is_nil()) {
    text = QObject::tr("%1 · effective %2").arg(text, brief(row.effective));
  }
  return text;
}

QString tooltip_of(const StatRow& row) {
  QString text = row.key.empty() ? value_text(row) : to_qt(row.key) + ": " + value_text(row);
  if (row.kind == StatRow::Kind::stat) {
    text += " (" + to_qt(type_name(row.value.type())) + ')';
  }
  return as_typed(text);
}

}  // namespace

void StatsModel::show(const Frame& frame, const Selection& selection,
                      const std::vector<ModifiedStat>& modified) {
  const EntityId entity = selection.entity.value_or(world_entity);
  if (std::exchange(entity_, entity) != entity) {
    widened_.clear();
  }
  const std::set<Key> lit = changed_by(*frame.turn, selection.effect, entity);
  std::vector<StatRow> rows;
  for (const auto& [key, value] : frame.world->stats(entity)) {
    if (lists_bookkeeping_ || key == selection.key || (!is_bookkeeping(key) && key != keys::kind)) {
      rows.push_back({.key = key, .value = value, .lit = lit.contains(key)});
    }
  }
  for (const ModifiedStat& stat : modified) {
    if (stat.stored != frame.world->get(entity, stat.key)) {
      continue;  // It is the answer for an earlier frame.
    }
    auto row = std::ranges::find(rows, stat.key, &StatRow::key);
    if (row == rows.end()) {
      row = rows.insert(row, {.key = stat.key});
    }
    row->effective = stat.effective;
  }
  std::ranges::stable_partition(rows,
                                [](const StatRow& row) { return !is_set_by_engine(row.key); });
  const std::vector<StatRow> plans = plan_rows(frame, entity);
  rows.insert(rows.begin(), plans.begin(), plans.end());
  add_links(rows, frame);
  replace_rows(std::move(rows));
}

void StatsModel::add_links(std::vector<StatRow>& rows, const Frame& frame) const {
  const World& world = *frame.world;
  const auto titled = [&](const EntityId& other) {
    return StatRow{.key = {}, .value = other, .text = to_qt(frame.game->look.title(world, other))};
  };
  const auto through = [&](const Link& link) {
    const QString layer = link.layer == default_layer ? "" : " · " + to_qt(link.layer);
    return StatRow{.key = {}, .value = link.portal, .text = titled(link.far_end).text + layer};
  };
  const auto add = [&](const QString& heading, const auto& items, const auto& make_row) {
    const Key group = heading.toStdString();
    const auto widened = widened_.find(group);
    const std::size_t most = widened == widened_.end() ? first_links : widened->second;
    std::size_t count = 0;
    for (const auto& item : items) {
      if (count++ == most) {
        const QString rest = with_commas(items.size() - most);
        rows.push_back(
            {.kind = StatRow::Kind::more, .key = group, .text = tr("%1 more…").arg(rest)});
        return;
      }
      StatRow& row = rows.emplace_back(make_row(item));
      row.kind = StatRow::Kind::link;
      row.key = group;
    }
  };
  const auto add_listed = [&](const QString& heading, const Key& key) {
    if (const Value& list = world.get(entity_, key); list.is(ValueType::list)) {
      Value::List entities = list.as_list();
      std::erase_if(entities, [](const Value& item) { return !item.is(ValueType::entity); });
      add(heading, entities, [&](const Value& item) { return titled(item.as_entity()); });
    }
  };
  add_listed(tr("Players"), keys::players);
  add_listed(tr("Member of"), keys::member_of);
  add(tr("Contains"), world.contents(entity_), titled);
  add(tr("Members"), world.members(entity_), titled);
  add(tr("Portals to"), world.exits(entity_), through);
  add(tr("Portals from"), world.entrances(entity_), through);
}

void StatsModel::replace_rows(std::vector<StatRow> rows) {
  // Rows are kept where they can be, so that the view stays where it was scrolled to.
  const int before = rowCount();
  const auto after = static_cast<int>(rows.size());
  if (after < before) {
    beginRemoveRows({}, after, before - 1);
    rows_.resize(rows.size());
    endRemoveRows();
  } else if (after > before) {
    beginInsertRows({}, before, after - 1);
    rows_.insert(rows_.end(), rows.begin() + before, rows.end());
    endInsertRows();
  }
  rows_ = std::move(rows);
  if (after > 0) {
    Q_EMIT dataChanged(index(0, key_column), index(after - 1, value_column));
  }
}

void StatsModel::widen(const Key& group) {
  widened_.try_emplace(group, first_links).first->second += further_links;
}

QModelIndex StatsModel::find(const Key& key) const {
  const auto found = std::ranges::find_if(rows_, [&key](const StatRow& row) {
    return row.kind == StatRow::Kind::stat && row.key == key;
  });
  return index(static_cast<int>(found - rows_.begin()), value_column);
}

int StatsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int StatsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : 2;
}

QString StatsModel::key_text(const QModelIndex& index) const {
  const Key& key = row(index).key;
  if (index.row() > 0) {
    // A group of links is named once.
    const StatRow& above = row(index.siblingAtRow(index.row() - 1));
    if (above.kind == StatRow::Kind::link && above.key == key) {
      return {};
    }
  }
  return to_qt(key);
}

QVariant StatsModel::data(const QModelIndex& index, int role) const {
  if (index.isValid() && role == Qt::DisplayRole) {
    return index.column() == key_column ? key_text(index) : value_text(row(index));
  }
  return index.isValid() && role == Qt::ToolTipRole ? tooltip_of(row(index)) : QVariant();
}

QVariant StatsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
    return {};
  }
  return section == key_column ? tr("Stat") : tr("Value");
}

}  // namespace elsewhen::ide
