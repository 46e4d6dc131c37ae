#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>

#include "elsewhen/budget_options.h"
#include "elsewhen/look.h"
#include "elsewhen/outlook.h"

#include "command.h"

/// The flags and operands that several commands share, and what they mean.

namespace elsewhen::cli {

inline constexpr Flag json_flag{"--json", "", "print the results as one JSON document"};
inline constexpr Flag help_flag{"--help", "", "show this page", false, "-h"};
inline constexpr Flag at_flag{"--at", "MOMENT",
                              "BRANCH, BRANCH@TURN or BRANCH@TURN.TICK (default: main)"};
inline constexpr Flag viewer_flag{"--as", "VIEWER",
                                  "only what this player or other entity could see"};
inline constexpr Flag name_flag{"--name", "BRANCH", "record on a new branch of this name"};
inline constexpr Flag set_flag{"--set", "KEY=VALUE",
                               "set one of the game's options; may be repeated", true};
inline constexpr Flag force_flag{"--force", "", "let -o replace a file that exists"};

inline constexpr auto budget_flags = [] {
  std::array<Flag, budget_options.size()> flags{};
  std::ranges::transform(budget_options, flags.begin(), [](const BudgetOption& option) {
    return Flag{option.flag, option.unit, option.help};
  });
  return flags;
}();

/// The budgets that were asked for, with Lua's `print` going to standard error.
GameHost host_from(const Arguments& arguments, Console& console);

/// The operand FILE.
Match open_match(const Arguments& arguments, Console& console, Access access);

/// For a `GAME or FILE` without `-o`: throws an Error if it is a game, or nothing at all.
void refuse_game_for_file(const std::filesystem::path& file);

/// `--at`.
Moment moment_from(const Arguments& arguments, const Match& match);
Moment moment_from(const Arguments& arguments, const Outlook& outlook);
/// Whether `--at` stands for a whole branch, and names no turn of it.
bool names_whole_branch(const Arguments& arguments, const Match& match);

/// The moment, or the end of the set-up if it is inside it: where the players have their seats.
Moment after_set_up(const Match& match, const Moment& at);

/// `--set`.
Settings settings_from(const Arguments& arguments);

/// Opens FILE and lets `work` see it as `--as` says. What a failing card says may be a secret, so a
/// viewer of a game with facades learns only that one failed.
Exit with_outlook(const Arguments& arguments, Console& console, Access access,
                  const std::function<Exit(const Outlook&)>& work);

/// `--at`, where `--as` must name a player of the match.
Moment players_moment_from(const Arguments& arguments, const Outlook& outlook);

/// The plain look, if the rules do not load here: the records can be shown all the same.
Look look_at(Match& match, const Moment& at);

/// `-o`. Throws an Error if it is the `input`, or exists and there is no `--force`.
std::filesystem::path output_from(const Arguments& arguments, const std::filesystem::path& input);

}  // namespace elsewhen::cli
