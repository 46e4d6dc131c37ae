#include "life_index.h"

#include <bit>
#include <optional>

#include "elsewhen/stats.h"

namespace elsewhen::storage {
namespace {

void add_life(Database& database, const BranchRow& branch, const EntityId& entity, Time born,
              std::optional<Time> died) {
  const std::int64_t lifespan = died ? lifespan_of(born.turn, died->turn) : unending;
  Query insert = database.query("INSERT INTO lives VALUES (?, ?, ?, ?, ?, ?, ?, ?)", branch.strand,
                                entity.view(), branch.id, lifespan, born.turn, born.tick);
  if (died) {
    insert.add_each(died->turn, died->tick);
  } else {
    insert.add_each(std::nullopt, std::nullopt);
  }
  insert.next();
  database.run("INSERT OR IGNORE INTO cohorts VALUES (?, ?, ?)", branch.strand, branch.id,
               lifespan);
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

void record_birth(Database& database, const BranchRow& branch, const EntityId& entity, Time time) {
  add_life(database, branch, entity, time, std::nullopt);
}

void record_death(Database& database, const BranchRow& branch, const EntityId& entity, Time time) {
  Time born = branch.start().time();
  Query life = database.query(
      "SELECT born_turn, born_tick FROM lives "
      "WHERE strand = ? AND entity = ? AND branch = ? AND lifespan = ?",
      branch.strand, entity.view(), branch.id, unending);
  if (life.next()) {
    born = {.turn = Turn(life.natural(0)), .tick = Tick(life.natural(1))};
    database.run(
        "DELETE FROM lives WHERE strand = ? AND entity = ? AND branch = ? AND lifespan = ? "
        "AND born_turn = ? AND born_tick = ?",
        branch.strand, entity.view(), branch.id, unending, born.turn, born.tick);
  }
  add_life(database, branch, entity, born, time);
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
