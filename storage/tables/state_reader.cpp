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
  const auto add_lead = [&leads](const Row& row) {
    leads.push_back(
        {.slot = SlotId(row.integer(0)), .entity = EntityId(row.view(1)), .key = row.view(2)});
  };
  constexpr const char* living =
      "SELECT visit(s.id, s.entity, s.key) FROM lives e INDEXED BY lives_by_birth "
      "CROSS JOIN slots s ON s.entity = e.entity "
      "WHERE e.branch = ?1 AND e.lifespan = ?2 AND e.born_turn BETWEEN ?3 - (1 << ?2) AND ?3 "
      "AND (e.died_turn IS NULL OR (e.died_turn, e.died_tick) > (?3, ?4))";
  for (const Stretch& stretch : lineage_) {
    for (const Cohort& cohort : cohorts_in(database_, stretch)) {
      const Time time = limit(stretch, cohort.branch);
      database_.scan(database_.query(living, cohort.branch, cohort.lifespan, time.turn, time.tick),
                     add_lead);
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

/// Where the latest window is too late, it guesses the last turn that the moment sees. The stats
/// that change most have the most earlier windows, each far from the next stat's, and are the
/// likeliest to be found there.
void StateReader::aim(Lead& lead, const Stretch& stretch, BranchId branch, Window latest) {
  const Turn last = limit(stretch, branch).turn;
  lead.branch = branch;
  lead.turn = latest.first <= last ? latest.last_up_to(last) : last;
  lead.latest = latest.first;
}

void StateReader::aim_by_earlier_windows(Lead& lead) {
  if (lead.latest <= lead.turn) {
    return;  // It was no guess.
  }
  if (const auto turn = last_turn(lead.branch, lead.slot, {.first = lead.latest}, lead.turn)) {
    lead.turn = *turn;
  } else {
    const auto first =
        database_.number("SELECT min(turn) FROM earlier_windows WHERE branch = ? AND slot = ?",
                         lead.branch, lead.slot);
    lead.turn = first ? Turn(*first) : lead.latest;
  }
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

/// Goes through the changes of one turn by rising slot. It steps to a slot that is near, and jumps
/// to one that is not.
class StateReader::TurnCursor {
public:
  TurnCursor(Database& database, BranchId branch, Turn turn)
      : row_(database.prepare("SELECT slot, tick, types, old, new FROM change_rows "
                              "WHERE branch = ? AND turn = ? AND slot >= ? ORDER BY slot, tick")),
        branch_(branch),
        turn_(turn) {}

  /// Whether the slot has a change, which is then the present row.
  bool go_to(SlotId slot) {
    constexpr int most_steps = 4;
    for (int steps = 0; slot_ && slot_ < slot && steps < most_steps; ++steps) {
      step();
    }
    if (slot_ < slot) {
      row_.with(branch_, turn_, slot);
      step();
    }
    return slot_ == slot;
  }

  SlotId step() {
    slot_ = SlotId(row_.next() ? row_.natural(0) : std::numeric_limits<std::int64_t>::max());
    return *slot_;
  }

  const Row& row() const { return row_; }

private:
  Query row_;
  BranchId branch_;
  Turn turn_;
  std::optional<SlotId> slot_;
};

/// None if the slot has no change in the lead's turn.
std::optional<Value> StateReader::take_value(const Lead& lead, Tick last_tick, TurnCursor& cursor) {
  if (!cursor.go_to(lead.slot)) {
    return std::nullopt;
  }
  const Row& row = cursor.row();
  const ChangeTypes types = ChangeTypes::in(row, 2);
  if (Tick(row.integer(1)) > last_tick) {
    return dictionary_.value(row, 3, types.old_type());
  }
  Value value = dictionary_.value(row, 4, types.new_type());
  if (cursor.step() == lead.slot) {
    Query last = database_.query(last_value_in_turn, lead.branch, lead.turn, lead.slot, last_tick);
    if (last.next()) {
      return dictionary_.value(last, 1, ChangeTypes::in(last, 0).new_type());
    }
  }
  return value;
}

void StateReader::gather_turn(std::span<const Lead> leads, const History::StatReader& read,
                              std::vector<Lead>& unchanged) {
  const BranchId branch = leads.front().branch;
  const Turn turn = leads.front().turn;
  const Tick last_tick = last_tick_of(turn, limits_.at(branch));
  TurnCursor cursor(database_, branch, turn);
  try {
    for (const Lead& lead : leads) {
      if (std::optional<Value> value = take_value(lead, last_tick, cursor); !value) {
        unchanged.push_back(lead);
      } else if (!value->is_nil()) {
        read(lead.entity, lead.key, std::move(*value));
      }
    }
  } catch (const BadRow& flaw) {
    throw branches_.damage(branches_.linked_row(branch), turn, flaw);
  }
}

/// Reads in the order of the table, so that each page is fetched once. Returns the leads whose
/// turns do not change them.
std::vector<StateReader::Lead> StateReader::gather(std::vector<Lead> leads,
                                                   const History::StatReader& read) {
  const auto turn_of = [](const Lead& lead) { return std::pair(lead.branch, lead.turn); };
  std::ranges::sort(leads, {},
                    [](const Lead& lead) { return std::tie(lead.branch, lead.turn, lead.slot); });
  std::vector<Lead> unchanged;
  for (auto first = leads.begin(); first != leads.end();) {
    const auto end = std::ranges::upper_bound(first, leads.end(), turn_of(*first), {}, turn_of);
    gather_turn({first, end}, read, unchanged);
    first = end;
  }
  return unchanged;
}

void StateReader::read(const History::StatReader& read) {
  std::vector<Lead> leads = slots_of_the_living();
  for (const Stretch& stretch : lineage_) {
    follow(leads, stretch);
  }
  std::erase_if(leads, [](const Lead& lead) { return lead.branch == BranchId(); });
  leads = gather(std::move(leads), read);
  for (Lead& lead : leads) {
    aim_by_earlier_windows(lead);
  }
  leads = gather(std::move(leads), read);
  if (!leads.empty()) {
    const Lead& lead = leads.front();
    throw branches_.damage(
        branches_.linked_row(lead.branch), lead.turn,
        BadRow(fmt::format("a change of {}.{} is missing", lead.entity.view(), lead.key.view())));
  }
}

std::optional<Time> StateReader::last_change_on(BranchId branch, SlotId slot, Window latest,
                                                Time limit) {
  std::optional<Turn> turn = last_turn(branch, slot, latest, limit.turn);
  while (turn) {
    const auto tick = database_.number(
        "SELECT max(tick) FROM change_rows "
        "WHERE branch = ? AND turn = ? AND slot = ? AND tick <= ?",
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
