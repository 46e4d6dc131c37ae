#include "stats_model.h"

#include <algorithm>

#include <QLocale>

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "outline.h"
#include "plan_rows.h"
#include "wording.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t first_links = 12;

std::set<Key> changed_by(const TurnRecord& record, std::size_t effect, const EntityId& entity) {
  std::set<Key> changed;
  const TickSpan ticks = effect == 0 ? TickSpan() : ticks_of(record, effect);
  for (const Change& change : std::span(record.changes).subspan(ticks.before, ticks.size())) {
    if (change.entity == entity) {
      changed.insert(change.key);
    }
  }
  return changed;
}

}  // namespace

void StatsModel::show(const Frame& frame, const Selection& selection, bool with_bookkeeping,
                      const std::vector<ModifiedStat>& modified) {
  const EntityId entity = selection.entity.value_or(world_entity);
  if (std::exchange(entity_, entity) != entity) {
    widened_.clear();
  }
  const std::set<Key> lit = changed_by(*frame.turn, selection.effect, entity);
  std::vector<Row> rows;
  for (const auto& [key, value] : frame.world->stats(entity)) {
    if (with_bookkeeping || key == selection.key || (!is_bookkeeping(key) && key != keys::kind)) {
      rows.push_back({.key = key, .value = value, .lit = lit.contains(key)});
    }
  }
  for (const ModifiedStat& stat : modified) {
    if (stat.stored != frame.world->get(entity, stat.key)) {
      continue;  // It is the answer for an earlier frame.
    }
    auto row = std::ranges::find(rows, stat.key, &Row::key);
    if (row == rows.end()) {
      row = rows.insert(row, {.key = stat.key});
    }
    row->effective = stat.effective;
  }
  std::ranges::stable_partition(rows, [](const Row& row) { return !is_engines(row.key); });
  const std::vector<Row> plans = plan_rows(frame, entity);
  rows.insert(rows.begin(), plans.begin(), plans.end());
  add_links(rows, frame);
  replace_rows(std::move(rows));
}

void StatsModel::add_links(std::vector<Row>& rows, const Frame& frame) const {
  const World& world = *frame.world;
  const auto titled = [&](const EntityId& other) {
    return Row{.key = {}, .value = other, .text = to_qt(frame.game->look.title(world, other))};
  };
  const auto through = [&](const Link& link) {
    const QString layer = link.layer == default_layer ? "" : " · " + to_qt(link.layer);
    return Row{.key = {}, .value = link.portal, .text = titled(link.far_end).text + layer};
  };
  const auto add = [&](const QString& heading, const auto& items, const auto& make_row) {
    const Key group = heading.toStdString();
    const auto widened = widened_.find(group);
    const std::size_t most = widened == widened_.end() ? first_links : widened->second;
    std::size_t count = 0;
    for (const auto& item : items) {
      if (count++ == most) {
        const QString rest = QLocale(QLocale::English).toString(qulonglong{items.size() - most});
        rows.push_back({.kind = Row::Kind::more, .key = group, .text = tr("%1 more…").arg(rest)});
        return;
      }
      Row& row = rows.emplace_back(make_row(item));
      row.kind = Row::Kind::link;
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

void StatsModel::replace_rows(std::vector<Row> rows) {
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
    Q_EMIT dataChanged(index(0, 0), index(after - 1, 1));
  }
}

void StatsModel::widen(const Key& group) {
  widened_.try_emplace(group, first_links).first->second += 100;
}

QModelIndex StatsModel::find(const Key& key) const {
  const auto found = std::ranges::find_if(
      rows_, [&key](const Row& row) { return row.kind == Row::Kind::stat && row.key == key; });
  return index(static_cast<int>(found - rows_.begin()), 1);
}

int StatsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int StatsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : 2;
}

QVariant StatsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
    return {};
  }
  const Row& shown = row(index);
  const bool is_stat = shown.kind == Row::Kind::stat;
  QString value = is_stat ? brief(shown.value) : shown.text;
  if (!shown.condition.isEmpty()) {
    value += " · " + shown.condition;
  }
  if (!shown.effective.is_nil()) {
    value = tr("%1 · effective %2").arg(value, brief(shown.effective));
  }
  if (role == Qt::ToolTipRole) {
    const QString line = shown.key.empty() ? value : to_qt(shown.key) + ": " + value;
    return as_typed(is_stat ? line + " (" + to_qt(type_name(shown.value.type())) + ')' : line);
  }
  if (index.column() == 1) {
    return value;
  }
  const Row* above = index.row() > 0 ? &shown - 1 : nullptr;
  const bool continues_group =
      above != nullptr && above->kind == Row::Kind::link && above->key == shown.key;
  return continues_group ? QString() : to_qt(shown.key);
}

QVariant StatsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
    return {};
  }
  return section == 0 ? tr("Stat") : tr("Value");
}

}  // namespace elsewhen::ide
