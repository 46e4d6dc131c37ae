#pragma once

#include <map>
#include <optional>
#include <vector>

#include "elsewhen/lineup.h"
#include "elsewhen/protocol.h"

#include "instant.h"

namespace elsewhen::net {

/// Who is in each seat, and how much time they have left.
///
/// Each player has the clock's time anew in every turn. It runs while they must decide, from when
/// they first come, so leaving does not stop it and a host's restart costs nobody.
class SeatKeeper {
public:
  struct Limits {
    std::optional<Seconds> turn{};
    std::optional<Seconds> absence{};
  };

  SeatKeeper(const Lineup& lineup, Limits limits, Instant now);

  Presence presence(const EntityId& player) const { return seats_.at(player).presence; }
  bool has_come(const EntityId& player) const { return seats_.at(player).has_come; }
  /// None unless it is running.
  std::optional<Seconds> time_left(const EntityId& player, Instant now) const;

  void arrive(const EntityId& player, Instant now);
  void leave(const EntityId& player, Instant now);
  void set_deciding(Turn turn, const std::vector<EntityId>& players, Instant now);
  /// Gives the seats that have been empty for too long to bots, and returns them.
  std::vector<EntityId> hand_over(Instant now);

private:
  struct Occupancy {
    Presence presence = Presence::empty;
    bool has_come = false;
    bool is_deciding = false;
    Instant empty_since{};
    Seconds left{};
    std::optional<Instant> running_since{};
  };

  void start_or_stop_clock(Occupancy& seat, Instant now) const;

  Limits limits_;
  std::map<EntityId, Occupancy> seats_;
  std::optional<Turn> turn_;
};

}  // namespace elsewhen::net
