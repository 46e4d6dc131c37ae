#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// The match as it was really played: a file's first branch. The others are afterthoughts.
inline constexpr BranchId played_line{1};

/// The name of the bot that plays at the rating of the people whom it faces.
inline constexpr std::string_view adaptive_bot = "adaptive";

/// Who plays that branch. It is kept in tags on the set-up, and so travels with the file.
struct Lineup {
  struct Entrant {
    EntityId player;
    std::string name{};  ///< Of a profile. Empty if nobody has taken the seat.
    std::string bot{};   ///< For player_named_by_game(), or adaptive_bot. Empty for a person.

    friend bool operator==(const Entrant&, const Entrant&) = default;
  };

  std::vector<Entrant> entrants{};  ///< In seat order.
  bool is_rated = true;
  bool is_hosted = false;

  /// Throws an Error that lists the players, unless it is one of them.
  Entrant& of(const EntityId& player);

  friend bool operator==(const Lineup&, const Lineup&) = default;
};

/// With an entrant for each player, whether or not one has been stored. It loads no world.
Lineup lineup_of(const History& history);
/// Whether one has been stored.
bool has_lineup(const History& history);
/// Made up when a lineup is first stored, so that two matches which went alike can be told apart.
/// Empty until then.
std::string lineup_id(const History& history);
/// Takes the place of any earlier one, and commits.
void store_lineup(Match& match, const Lineup& lineup);

/// The name without the spaces around it. Throws an Error unless it is one short line of text.
std::string profile_name(std::string_view typed);

}  // namespace elsewhen
