#include "life_index.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <set>

#include "elsewhen/stats.h"

namespace elsewhen::storage {
namespace {

struct Life {
  std::string_view entity;
  Time born;
  std::optional<Time> died{};

  std::int64_t lifespan() const { return died ? lifespan_of(born.turn, died->turn) : unending; }
};

struct Event {
  EntityId entity;
  Tick tick;
  bool is_birth = false;
};

/// By entity in the order of the table, and then by time.
std::vector<Event> births_and_deaths(const TurnRecord& record, Tick after) {
  std::vector<Event> events;
  for (Tick tick = after.next(); tick <= record.last_tick(); tick = tick.next()) {
    if (const Change& change = record.change_at(tick); is_birth(change) || is_death(change)) {
      events.push_back({.entity = change.entity, .tick = tick, .is_birth = is_birth(change)});
    }
  }
  std::ranges::stable_sort(events, {}, [](const Event& event) { return event.entity.view(); });
  return events;
}

}  // namespace

std::int64_t lifespan_of(Turn born, Turn died) {
  return static_cast<std::int64_t>(
      std::bit_width(static_cast<std::uint64_t>(died.number - born.number)));
}

bool is_birth(const Change& change) {
  return change.old_value.is_nil() && change.key == keys::kind;
}

bool is_death(const Change& change) {
  return change.new_value.is_nil() && change.key == keys::kind;
}

Time LifeWriter::take_birth(const BranchRow& branch, std::string_view entity) {
  Query life = database_.query(
      "SELECT born_turn, born_tick FROM lives "
      "WHERE strand = ? AND entity = ? AND branch = ? AND lifespan = ?",
      branch.strand, entity, branch.id, unending);
  if (!life.next()) {
    return branch.start().time();
  }
  const Time born{.turn = Turn(life.natural(0)), .tick = Tick(life.natural(1))};
  database_.run(
      "DELETE FROM lives WHERE strand = ? AND entity = ? AND branch = ? AND lifespan = ? "
      "AND born_turn = ? AND born_tick = ?",
      branch.strand, entity, branch.id, unending, born.turn, born.tick);
  return born;
}

void LifeWriter::write(const BranchRow& branch, const TurnRecord& record, Tick after) {
  const std::vector<Event> events = births_and_deaths(record, after);
  std::vector<Life> lives;
  for (const Event& event : events) {
    const std::string_view entity = event.entity.view();
    const Time time{.turn = record.turn, .tick = event.tick};
    if (event.is_birth) {
      lives.push_back({.entity = entity, .born = time});
    } else if (!lives.empty() && lives.back().entity == entity && !lives.back().died) {
      lives.back().died = time;
    } else {
      lives.push_back({.entity = entity, .born = take_birth(branch, entity), .died = time});
    }
  }
  std::set<std::int64_t> lifespans;
  const auto add_row = [&](Query& insert, std::size_t i) {
    const Life& life = lives[i];
    lifespans.insert(life.lifespan());
    insert.lend(life.entity);
    insert.add_each(life.lifespan(), life.born.turn, life.born.tick);
    if (life.died) {
      insert.add_each(life.died->turn, life.died->tick);
    } else {
      insert.add_each(std::nullopt, std::nullopt);
    }
  };
  insert_.run(database_, lives.size(), add_row, branch.strand, branch.id);
  for (const std::int64_t lifespan : lifespans) {
    database_.run("INSERT OR IGNORE INTO cohorts VALUES (?, ?, ?)", branch.strand, branch.id,
                  lifespan);
  }
}

std::vector<Cohort> cohorts_in(Database& database, const Stretch& stretch) {
  std::vector<Cohort> cohorts;
  Query row =
      database.query("SELECT branch, lifespan FROM cohorts WHERE strand = ? AND branch <= ?",
                     stretch.strand, stretch.last);
  while (row.next()) {
    cohorts.push_back({.branch = BranchId(row.integer(0)), .lifespan = row.natural(1, unending)});
  }
  return cohorts;
}

}  // namespace elsewhen::storage
