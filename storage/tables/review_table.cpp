#include "review_table.h"

#include <fmt/core.h>

namespace elsewhen::storage {
namespace {

std::vector<WinningChance> read_chances(Database& database, std::int64_t move) {
  std::vector<WinningChance> chances;
  for (Query row = database.query(
           "SELECT player, chance, proven FROM chance_rows WHERE move = ? ORDER BY seat", move);
       row.next();) {
    chances.push_back({EntityId(row.text(0)), row.real(1), row.flag(2)});
  }
  return chances;
}

std::optional<Judgement> read_judgement(Database& database, std::int64_t move) {
  Query row = database.query(
      "SELECT grade, chance, best, best_chance, proven, "
      "(SELECT id FROM branch_rows WHERE id = better_line) FROM judgement_rows WHERE move = ?",
      move);
  if (!row.next()) {
    return std::nullopt;
  }
  return Judgement{
      .grade = row.enumerator(0, Grade::blunder),
      .chance = row.real(1),
      .best = row.text(2),
      .best_chance = row.real(3),
      .is_proven = row.flag(4),
      .better_line = row.is_null(5) ? std::nullopt : std::optional(BranchId(row.integer(5)))};
}

}  // namespace

std::int64_t reviewed_move(Database& database, const MoveReview& review) {
  const std::optional<std::int64_t> move =
      database.number("SELECT id FROM move_rows WHERE branch = ? AND turn = ? AND number = ?",
                      review.moment.branch, review.moment.turn, stored(review.number));
  if (!move) {
    throw Error(ErrorKind::bad_request,
                fmt::format("branch number {} has recorded no move {} in turn {}",
                            review.moment.branch.number, review.number, review.moment.turn.number),
                {.where = database.label()});
  }
  return *move;
}

std::vector<MoveReview> read_reviews(Database& database) {
  std::vector<MoveReview> reviews;
  Query row = database.query(
      "SELECT m.id, m.branch, m.turn, m.last_tick, m.number, "
      "(SELECT name FROM names WHERE id = m.player), coalesce(m.notation, ''), r.effort "
      "FROM review_rows r CROSS JOIN move_rows m ON m.id = r.move "
      "ORDER BY m.branch, m.turn, m.number");
  while (row.next()) {
    reviews.push_back(
        {.moment = {BranchId(row.integer(1)), Turn(row.natural(2)), Tick(row.natural(3))},
         .number = row.count(4),
         .player = row.is_null(5) ? std::nullopt : std::optional(EntityId(row.text(5))),
         .notation = row.text(6),
         .effort = row.text(7),
         .chances = read_chances(database, row.integer(0)),
         .judgement = read_judgement(database, row.integer(0))});
  }
  return reviews;
}

void write_review(Database& database, std::int64_t move, const MoveReview& review) {
  database.run("DELETE FROM chance_rows WHERE move = ?", move);
  database.run("DELETE FROM judgement_rows WHERE move = ?", move);
  database.run("INSERT OR REPLACE INTO review_rows VALUES (?, ?)", move, review.effort);
  std::int64_t seat = 0;
  for (const auto& [player, chance, is_proven] : review.chances) {
    database.run("INSERT INTO chance_rows VALUES (?, ?, ?, ?, ?)", move, ++seat, player.view(),
                 chance, is_proven);
  }
  if (const std::optional<Judgement>& judgement = review.judgement) {
    database.run("INSERT INTO judgement_rows VALUES (?, ?, ?, ?, ?, ?, ?)", move, judgement->grade,
                 judgement->chance, judgement->best, judgement->best_chance, judgement->is_proven,
                 judgement->better_line);
  }
}

}  // namespace elsewhen::storage
