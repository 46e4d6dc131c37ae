#include "seat_keeper.h"

#include <algorithm>
#include <utility>

namespace elsewhen::net {

SeatKeeper::SeatKeeper(const Lineup& lineup, Limits limits, Instant now) : limits_(limits) {
  for (const auto& [player, name, bot] : lineup.entrants) {
    const Presence absent = name.empty() ? Presence::empty : Presence::away;
    seats_[player] = {.presence = bot.empty() ? absent : Presence::bot, .empty_since = now};
  }
}

std::optional<Seconds> SeatKeeper::time_left(const EntityId& player, Instant now) const {
  const Occupancy& seat = seats_.at(player);
  if (!seat.running_since) {
    return std::nullopt;
  }
  return std::max(Seconds(seat.left - (now - *seat.running_since)), Seconds(0));
}

void SeatKeeper::start_or_stop_clock(Occupancy& seat, Instant now) const {
  if (const std::optional<Instant> since = std::exchange(seat.running_since, std::nullopt)) {
    seat.left -= now - *since;
  }
  if (limits_.turn && seat.is_deciding && seat.has_come && seat.presence != Presence::bot) {
    seat.running_since = now;
  }
}

void SeatKeeper::arrive(const EntityId& player, Instant now) {
  Occupancy& seat = seats_.at(player);
  seat.presence = Presence::here;
  seat.has_come = true;
  start_or_stop_clock(seat, now);
}

void SeatKeeper::leave(const EntityId& player, Instant now) {
  Occupancy& seat = seats_.at(player);
  seat.presence = Presence::away;
  seat.empty_since = now;
}

void SeatKeeper::set_deciding(Turn turn, const std::vector<EntityId>& players, Instant now) {
  const bool is_new_turn = std::exchange(turn_, turn) != turn;
  for (auto& [player, seat] : seats_) {
    seat.is_deciding = std::ranges::count(players, player) > 0;
    start_or_stop_clock(seat, now);
    if (is_new_turn) {
      seat.left = limits_.turn.value_or(Seconds(0));
    }
  }
}

std::vector<EntityId> SeatKeeper::hand_over(Instant now) {
  std::vector<EntityId> players;
  for (auto& [player, seat] : seats_) {
    const bool is_empty = seat.presence == Presence::empty || seat.presence == Presence::away;
    if (is_empty && limits_.absence && now - seat.empty_since >= *limits_.absence) {
      seat.presence = Presence::bot;
      start_or_stop_clock(seat, now);
      players.push_back(player);
    }
  }
  return players;
}

}  // namespace elsewhen::net
