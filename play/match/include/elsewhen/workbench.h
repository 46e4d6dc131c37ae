#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match.h"

/// What a designer does to a game while a match of it is open.

namespace elsewhen {

/// The rules that are in force at a moment, with some files added or replaced. Throws an Error that
/// names file and line if they do not load. Nothing is recorded.
std::shared_ptr<const Rulebook> revise_rules(Match& match, const Moment& at,
                                             const std::map<std::string, std::string>& files);

/// Records the edit that brings in another version of the rules. A deck that was edited on this
/// branch stays so, unless the new version declares that deck differently from the old.
Outcome adopt_version(Match& match, const Moment& at, const std::shared_ptr<const Rulebook>& rules);

/// Writes the world's rules and decks to `decks.json` in a game's folder, where loading the game
/// finds them. The game's code is not touched. Throws an Error, and leaves any old file whole, if
/// the folder has no `game.lua`, or the new file would not load or cannot be written.
void save_decks(const World& world, const std::filesystem::path& folder);
/// The same, given the rules in force in that world. It does not load the folder's code, and so can
/// tell a rule that was deleted from one that the code has gained since.
void save_decks(const World& world, const Rulebook& rules, const std::filesystem::path& folder);

/// Writes the world's places, portals and things to `board.json` in a game's folder. A new match of
/// that game starts with them. Throws as save_decks() does.
void save_board(const World& world, const std::filesystem::path& folder);

/// Records the edit that sets a thing out on the shortest journey to a place. Throws an Error if
/// there is no path.
Outcome schedule_journey(Match& match, const Moment& at, const EntityId& thing,
                         const EntityId& goal, const std::string& branch = "");

struct ConsoleReply {
  std::vector<std::string> printed;
  std::vector<std::string> results;  ///< What an expression gave, each as text.
  std::optional<Outcome> outcome;    ///< Of the edit, if the code changed anything.
};

/// Runs an expression or statements of Lua, with `world` as it is at the moment. What they change
/// is recorded as one edit; code that only reads works on a match that is open for reading. If
/// it fails, what it printed goes to the host.
ConsoleReply run_console(Match& match, const Moment& at, std::string_view code);

/// What the rules say to taking a piece to a place, for a board on which that is no legal move.
Verdict judge_gesture(Match& match, const Moment& at, const std::optional<EntityId>& piece,
                      const EntityId& target);

/// A stat's value from the end of a turn on.
struct StatPoint {
  Turn turn;
  Value value;

  friend bool operator==(const StatPoint&, const StatPoint&) = default;
};

/// The value at the end of turn `first`, and then of each later turn up to `last` in which it
/// changed, as the branch sees them. The cost follows the number of those turns.
std::vector<StatPoint> stat_series(const Match& match, BranchId branch, const EntityId& entity,
                                   const Key& key, Turn first, Turn last);

}  // namespace elsewhen
