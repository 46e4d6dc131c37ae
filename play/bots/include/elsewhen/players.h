#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match.h"
#include "elsewhen/seating.h"

/// Bots by name, as `docs/bots.md` lists them. A chooser serves one match, on one thread at a time.

namespace elsewhen {

/// Picks any legal move, as Referee::random_move() does. Its pick follows from the seed, the turn
/// and the decisions so far in it, so a run in pieces goes as a whole one does. It has dice of its
/// own.
Chooser random_player();

/// The player of that name, such as `random`, `mcts:iterations=2000`, `search:time=0.5`, `level:3`,
/// `rating:1400` or `bot.lua`. Throws an Error that says what there is.
Chooser player_named(const std::string& name, const Seating& seating = {});

/// As player_named(), for a name that came with a game or a match file, and so from anyone. A
/// script must be one of the game's files, and a search is held to a modest effort.
Chooser player_named_by_game(const std::string& name, const Seating& seating = {});

/// Whether the name is that of a script bot: it ends in `.lua`, in any letter case.
bool is_script(std::string_view name);

/// The names in a list such as `mcts:time=0.5, random`.
std::vector<std::string> split_players(std::string_view list);

/// Throws an Error if a name is that of a script which neither exists nor is among the game's
/// files.
void require_scripts(const std::vector<std::string>& names, const RuleSource& game);

/// Of a player: the name of the bot that takes the seat when the user names none.
inline constexpr Key bot_key{"bot"};

/// Seats players by name, in seat order. One name takes every seat. With no name, each seat has the
/// bot of its bot_key, or else `random`. Throws an Error for an unknown name, or for any other
/// number of names than `seats`.
Chooser seat_players(const std::vector<std::string>& names, std::size_t seats,
                     const Seating& seating = {});

/// A strength of `mcts`, for `level:N`.
struct Level {
  std::int64_t iterations = 0;
  int rating = 0;  ///< Elo in connect four, where `random` has 400.
};

/// From level 1 up.
const std::vector<Level>& levels();

/// The rating that `random`, `level:N` or `rating:N` plays at. None for any other name. Throws an
/// Error if N is out of range.
std::optional<double> known_rating(const std::string& name);

}  // namespace elsewhen
