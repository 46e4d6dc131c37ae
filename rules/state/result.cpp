#include "result.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/result_name.h"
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
  const std::vector<EntityId> players = players_of(world);
  std::vector<Standing> seats;
  seats.reserve(players.size());
  for (const EntityId& player : players) {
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

constexpr std::int64_t still_playing = std::numeric_limits<std::int64_t>::max();

/// When the last player of each side dropped out.
std::map<Text, std::int64_t> how_long_sides_lasted(const World& world) {
  std::map<Text, std::int64_t> lasted;
  for (const EntityId& player : players_of(world)) {
    const Value& out = world.get(player, keys::out);
    std::int64_t& longest = lasted[side_of(world, player)];
    longest = std::max(longest, out.is_nil() ? still_playing : out.as_integer());
  }
  return lasted;
}

void fill_in_ranks(const World& world, std::vector<Standing>& seats) {
  std::set<double, std::greater<>> scores;
  for (const Standing& seat : seats) {
    if (!seat.score.is_nil()) {
      scores.insert(seat.score.as_real());
    }
  }
  std::int64_t last = 0;
  for (Standing& seat : seats) {
    if (!seat.rank && !seat.score.is_nil()) {
      seat.rank = 1 + std::distance(scores.begin(), scores.find(seat.score.as_real()));
    }
    last = std::max(last, seat.rank.value_or(0));
  }
  const std::map<Text, std::int64_t> lasted = how_long_sides_lasted(world);
  std::map<std::int64_t, std::vector<Standing*>, std::greater<>> unranked;
  for (Standing& seat : seats) {
    if (!seat.rank) {
      unranked[lasted.at(side_of(world, seat.player))].push_back(&seat);
    }
  }
  for (const auto& equals : unranked) {
    ++last;
    for (Standing* seat : equals.second) {
      seat->rank = last;
    }
  }
}

}  // namespace

void record_result(Journal& journal, const std::vector<Standing>& given) {
  const World& world = journal.world();
  std::vector<Standing> seats = by_seat(world, given);
  if (has_finished(world)) {
    return;
  }
  fill_in_ranks(world, seats);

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
    journal.write(world_entity, keys::result, winners.empty() ? lost_result : drawn_result);
  }
  journal.write(world_entity, keys::over, true);
}

void record_drop_out(Journal& journal, const std::vector<EntityId>& players) {
  const World& world = journal.world();
  const auto is_out = [&world](const EntityId& player) { return has_dropped_out(world, player); };
  for (const EntityId& player : players) {
    require_player(world, player);
  }
  const std::int64_t place = 1 + std::ranges::count_if(players_of(world), is_out);
  for (const EntityId& player : players) {
    if (!is_out(player)) {
      journal.write(player, keys::out, place);
    }
  }
  if (const Value& together = world.turn_stats().together; !together.is_nil()) {
    Value::List left = together.as_list();
    std::erase_if(left, [&](const Value& player) { return is_out(player.as_entity()); });
    journal.write(world_entity, keys::together, Value::list_or_nil(std::move(left)));
  }
  const std::map<Text, std::int64_t> sides = how_long_sides_lasted(world);
  const auto left =
      std::ranges::count_if(sides, [](const auto& side) { return side.second == still_playing; });
  if (sides.size() > 1 && left <= 1) {
    record_result(journal, {});
  } else if (sides.size() == 1 && left == 0) {
    // They played against the game itself, and have lost.
    record_result(journal, {{.player = EntityId(sides.begin()->first), .rank = 2}});
  }
}

void require_playing(const World& world, const EntityId& player) {
  require_player(world, player);
  if (has_dropped_out(world, player)) {
    throw Error(ErrorKind::bad_request, fmt::format("{} has dropped out", player.view()));
  }
}

EntityId first_playing_from(const World& world, const EntityId& player) {
  return has_dropped_out(world, player) ? first_playing_after(world, player) : player;
}

EntityId first_playing_after(const World& world, const EntityId& player) {
  const Value::List& seats = world.turn_stats().players.as_list();
  const auto seat =
      static_cast<std::size_t>(std::ranges::find(seats, Value(player)) - seats.begin());
  for (std::size_t on = 1; on < seats.size(); ++on) {
    const std::size_t index = seat + on < seats.size() ? seat + on : seat + on - seats.size();
    if (EntityId next = seats[index].as_entity(); !has_dropped_out(world, next)) {
      return next;
    }
  }
  return player;
}

}  // namespace elsewhen
