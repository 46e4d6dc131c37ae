#include "result.h"

#include <algorithm>
#include <set>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

/// A player's team, or the player where they play alone.
Text side_of(const World& world, const EntityId& player) {
  const Value& team = world.get(player, keys::team);
  return team.is_nil() ? player.name() : Text(to_label(team));
}

/// The given standings for each seat. Those of players who were not named are empty.
std::vector<Standing> by_seat(const World& world, const std::vector<Standing>& given) {
  std::vector<Standing> seats;
  for (const EntityId& player : players_of(world)) {
    seats.push_back({player});
  }
  for (const Standing& standing : given) {
    if (standing.rank.value_or(1) < 1) {
      throw Error(ErrorKind::bad_request, "ranks count from 1");
    }
    if (!standing.score.is_nil()) {
      standing.score.as_real();  // Throws unless it is a number.
    }
    const bool is_player = std::ranges::count(seats, standing.player, &Standing::player) > 0;
    bool named = false;
    for (Standing& seat : seats) {
      if (standing.player.name() ==
          (is_player ? seat.player.name() : side_of(world, seat.player))) {
        seat = {seat.player, standing.rank, standing.score};
        named = true;
      }
    }
    if (!named) {
      require_player(world, standing.player);
    }
  }
  return seats;
}

void fill_in_ranks(std::vector<Standing>& seats) {
  std::int64_t last = 0;
  for (Standing& seat : seats) {
    if (!seat.rank && !seat.score.is_nil()) {
      seat.rank = 1 + std::ranges::count_if(seats, [&seat](const Standing& other) {
                    return !other.score.is_nil() && other.score.as_real() > seat.score.as_real();
                  });
    }
    last = std::max(last, seat.rank.value_or(0));
  }
  for (Standing& seat : seats) {
    seat.rank = seat.rank.value_or(last + 1);
  }
}

}  // namespace

void record_result(Journal& journal, const std::vector<Standing>& given) {
  const World& world = journal.world();
  std::vector<Standing> seats = by_seat(world, given);
  if (has_finished(world)) {
    return;
  }
  fill_in_ranks(seats);

  std::set<Text> winning_sides;
  std::vector<EntityId> winners;
  for (const Standing& seat : seats) {
    if (seat.rank == 1) {
      winning_sides.insert(side_of(world, seat.player));
      winners.push_back(seat.player);
    }
  }
  const bool decisive = winning_sides.size() == 1;
  for (const Standing& seat : seats) {
    const Value for_first = decisive ? Value(1) : Value(0.5);
    const Value usual_score = seat.rank == 1 ? for_first : Value(0);
    journal.write(seat.player, keys::rank, seat.rank.value_or(0));
    journal.write(seat.player, keys::score, seat.score.is_nil() ? usual_score : seat.score);
  }
  if (decisive) {
    journal.write(world_entity, keys::result,
                  winners.size() == 1 ? winners.front().name() : *winning_sides.begin());
  } else if (!seats.empty()) {
    journal.write(world_entity, keys::result, "draw");
  }
  journal.write(world_entity, keys::over, true);
}

}  // namespace elsewhen
