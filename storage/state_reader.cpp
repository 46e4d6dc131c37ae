#include "state_reader.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>

#include <fmt/core.h>

#include "life_index.h"

namespace elsewhen::storage {
namespace {

constexpr Tick whole_turn{std::numeric_limits<std::int64_t>::max()};

constexpr const char* last_value_in_turn =
    "SELECT types, new FROM change_rows WHERE branch = ? AND turn = ? AND slot = ? AND tick <= ? "
    "ORDER BY tick DESC LIMIT 1";
constexpr const char* branches_that_changed =
    "SELECT branch, turn, mask FROM latest_windows WHERE strand = ? AND slot = ? AND branch <= ? "
    "ORDER BY branch DESC";

/// The last tick of `turn` that is not after `limit`.
Tick last_tick_of(Turn turn, Time limit) {
  if (turn == limit.turn) {
    return limit.tick;
  }
  return turn < limit.turn ? whole_turn : Tick(0);
}

}  // namespace

StateReader::StateReader(Database& database, Dictionary& dictionary, BranchTable& branches,
                         const BranchRow& branch, Time time)
    : database_(database), dictionary_(dictionary), branches_(branches) {
  BranchRow holder = branches_.holder(branch, time.turn);
  while (holder.fork && holder.fork->time() > time) {
    holder = branches_.linked_row(holder.fork->parent);
  }
  lineage_ = branches_.lineage(holder);
  limits_.emplace(holder.id, time);
}

Time StateReader::limit(const Stretch& stretch, BranchId branch) {
  if (const auto known = limits_.find(branch); known != limits_.end()) {
    return known->second;
  }
  const std::optional<BranchId> child =
      branch == stretch.last ? stretch.next : branches_.linked_row(branch).heir;
  const std::optional<ForkPoint> fork = child ? branches_.linked_row(*child).fork : std::nullopt;
  if (!fork || fork->parent != branch) {
    throw BadRow("the index of ancestors does not match the branches");
  }
  return limits_.emplace(branch, fork->time()).first->second;
}

/// By falling slot. An entity that died after a fork is among them, and has no values.
std::vector<StateReader::Lead> StateReader::slots_of_the_living() {
  std::vector<Lead> leads;
  Query row = database_.prepare(
      "SELECT s.id, s.entity, s.key FROM lives e INDEXED BY lives_by_birth "
      "CROSS JOIN slots s ON s.entity = e.entity "
      "WHERE e.branch = ?1 AND e.lifespan = ?2 AND e.born_turn BETWEEN ?3 - (1 << ?2) AND ?3 "
      "AND (e.died_turn IS NULL OR (e.died_turn, e.died_tick) > (?3, ?4))");
  for (const Stretch& stretch : lineage_) {
    for (const Cohort& cohort : cohorts_in(database_, stretch)) {
      const Time time = limit(stretch, cohort.branch);
      row.with(cohort.branch, cohort.lifespan, time.turn, time.tick);
      while (row.next()) {
        leads.push_back(
            {.slot = SlotId(row.integer(0)), .entity = EntityId(row.text(1)), .key = row.text(2)});
      }
    }
  }
  std::ranges::sort(leads, std::greater<>(), &Lead::slot);
  leads.erase(std::ranges::unique(leads, {}, &Lead::slot).begin(), leads.end());
  return leads;
}

/// Walks the leads and the stretch's windows side by side, and jumps in whichever lags. So the cost
/// follows the shorter of the two, and a thousand ancestors with a change each cost little.
void StateReader::follow(std::vector<Lead>& leads, const Stretch& stretch) {
  Query row = database_.prepare(
      "SELECT slot, branch, turn, mask FROM latest_windows "
      "WHERE strand = ? AND (slot, branch) <= (?, ?) ORDER BY slot DESC, branch DESC");
  auto lead = leads.begin();
  bool must_jump = true;
  while (lead != leads.end()) {
    if (must_jump) {
      row.with(stretch.strand, lead->slot, stretch.last);
    }
    if (!row.next()) {
      return;
    }
    const SlotId slot(row.integer(0));
    const BranchId branch(row.integer(1));
    if (must_jump && std::tie(slot, branch) > std::tie(lead->slot, stretch.last)) {
      throw BadRow("the index of changes is out of order");
    }
    if (slot < lead->slot) {
      lead = std::ranges::lower_bound(lead, leads.end(), slot, std::greater<>(), &Lead::slot);
    }
    must_jump = lead == leads.end() || lead->slot != slot || branch > stretch.last;
    if (!must_jump) {
      if (lead->branch == BranchId()) {
        aim(*lead, stretch, branch, Window::in(row, 2));
      }
      ++lead;
    }
  }
}

void StateReader::aim(Lead& lead, const Stretch& stretch, BranchId branch, Window latest) {
  const Time time = limit(stretch, branch);
  lead.branch = branch;
  if (const std::optional<Turn> turn = last_turn(branch, lead.slot, latest, time.turn)) {
    lead.turn = *turn;
  } else {
    const auto first = database_.number(
        "SELECT min(turn) FROM earlier_windows WHERE branch = ? AND slot = ?", branch, lead.slot);
    lead.turn = first ? Turn(*first) : latest.first;
  }
  lead.last_tick = last_tick_of(lead.turn, time);
}

std::optional<Turn> StateReader::last_turn(BranchId branch, SlotId slot, Window latest,
                                           Turn limit) {
  if (latest.first <= limit) {
    return latest.last_up_to(limit);
  }
  Query row = database_.query(
      "SELECT turn, mask FROM earlier_windows WHERE branch = ? AND slot = ? AND turn <= ? "
      "ORDER BY turn DESC LIMIT 1",
      branch, slot, limit);
  return row.next() ? std::optional(Window::in(row, 0).last_up_to(limit)) : std::nullopt;
}

Value StateReader::value_of(const Lead& lead, Query& changes) {
  if (changes.with(lead.branch, lead.turn, lead.slot, lead.last_tick).next()) {
    return dictionary_.value(changes, 1, ChangeTypes::in(changes, 0).new_type());
  }
  Query first = database_.query(
      "SELECT types, old FROM change_rows WHERE branch = ? AND turn = ? AND slot = ? "
      "ORDER BY tick LIMIT 1",
      lead.branch, lead.turn, lead.slot);
  if (!first.next()) {
    throw BadRow(fmt::format("a change of {}.{} is missing", lead.entity.view(), lead.key.view()));
  }
  return dictionary_.value(first, 1, ChangeTypes::in(first, 0).old_type());
}

void StateReader::read(const History::StatReader& read) {
  std::vector<Lead> leads = slots_of_the_living();
  for (const Stretch& stretch : lineage_) {
    follow(leads, stretch);
  }
  std::erase_if(leads, [](const Lead& lead) { return lead.branch == BranchId(); });
  // In the order of the table, so that each page is fetched once.
  std::ranges::sort(leads, {},
                    [](const Lead& lead) { return std::tie(lead.branch, lead.turn, lead.slot); });
  Query changes = database_.prepare(last_value_in_turn);
  for (const Lead& lead : leads) {
    Value value;
    try {
      value = value_of(lead, changes);
    } catch (const BadRow& flaw) {
      throw branches_.damage(branches_.linked_row(lead.branch), lead.turn, flaw);
    }
    if (!value.is_nil()) {
      read(lead.entity, lead.key, std::move(value));
    }
  }
}

std::optional<Time> StateReader::last_change_on(BranchId branch, SlotId slot, Window latest,
                                                Time limit) {
  std::optional<Turn> turn = last_turn(branch, slot, latest, limit.turn);
  while (turn) {
    const auto tick = database_.number(
        "SELECT max(tick) FROM change_rows WHERE branch = ? AND turn = ? AND slot = ? AND tick <= "
        "?",
        branch, *turn, slot, last_tick_of(*turn, limit));
    if (tick) {
      return Time{.turn = *turn, .tick = Tick(*tick)};
    }
    if (*turn != limit.turn) {
      throw BadRow(fmt::format("a change of turn {} is missing", turn->number));
    }
    turn = last_turn(branch, slot, latest, turn->previous());
  }
  return std::nullopt;
}

std::optional<Time> StateReader::last_change(SlotId slot) {
  Query row = database_.prepare(branches_that_changed);
  for (const Stretch& stretch : lineage_) {
    row.with(stretch.strand, slot, stretch.last);
    while (row.next()) {
      const BranchId branch(row.integer(0));
      if (auto time = last_change_on(branch, slot, Window::in(row, 1), limit(stretch, branch))) {
        return time;
      }
    }
  }
  return std::nullopt;
}

/// Goes on with a series that runs backwards, until it has reached `first`.
void StateReader::add_values(Series& series, BranchId branch, SlotId slot, Window latest,
                             Time limit, Turn first) {
  Query earlier = database_.query(
      "SELECT turn, mask FROM earlier_windows WHERE branch = ? AND slot = ? AND turn <= ? "
      "ORDER BY turn DESC",
      branch, slot, limit.turn);
  Query change = database_.prepare(last_value_in_turn);
  for (Window window = latest;; window = Window::in(earlier, 0)) {
    for (Turn bound = limit.turn; bound >= window.first;) {
      if (!series.empty() && series.back().first <= first) {
        return;
      }
      const Turn turn = window.last_up_to(bound);
      // Where a branch forks inside a turn, its own last word on that turn has come already.
      if ((series.empty() || turn < series.back().first) &&
          change.with(branch, turn, slot, last_tick_of(turn, limit)).next()) {
        series.emplace_back(turn,
                            dictionary_.value(change, 1, ChangeTypes::in(change, 0).new_type()));
      }
      bound = turn.previous();
    }
    if (!earlier.next()) {
      return;
    }
  }
}

StateReader::Series StateReader::values(SlotId slot, Turn first) {
  Series series;
  const auto wants_more = [&] { return series.empty() || series.back().first > first; };
  Query row = database_.prepare(branches_that_changed);
  for (const Stretch& stretch : lineage_) {
    row.with(stretch.strand, slot, stretch.last);
    while (wants_more() && row.next()) {
      const BranchId branch(row.integer(0));
      add_values(series, branch, slot, Window::in(row, 1), limit(stretch, branch), first);
    }
  }
  std::ranges::reverse(series);
  return series;
}

}  // namespace elsewhen::storage
