#pragma once

#include <functional>

#include "elsewhen/outlook.h"

#include "usage/command.h"

/// The operand FILE, and the flags that say where in it, and as whom.

namespace elsewhen::cli {

inline constexpr Flag at_flag{"--at", "MOMENT",
                              "BRANCH, BRANCH@TURN or BRANCH@TURN.TICK (default: main)"};
inline constexpr Flag viewer_flag{"--as", "VIEWER",
                                  "only what this player or other entity could see"};
inline constexpr Flag name_flag{"--name", "BRANCH", "record on a new branch of this name"};

/// Opens FILE.
Match open_match(const Arguments& arguments, Console& console, Access access);

/// `--at`.
Moment moment_from(const Arguments& arguments, const Match& match);
Moment moment_from(const Arguments& arguments, const Outlook& outlook);
/// Whether `--at` stands for a whole branch, and names no turn of it.
bool names_whole_branch(const Arguments& arguments, const Match& match);

/// Opens FILE and lets `work` see it as `--as` says. What a failing card says may be a secret, so a
/// viewer of a game with facades learns only that one failed.
Exit with_outlook(const Arguments& arguments, Console& console, Access access,
                  const std::function<Exit(const Outlook&)>& work);

/// `--at`, where `--as` must name a player of the match.
Moment players_moment_from(const Arguments& arguments, const Outlook& outlook);

}  // namespace elsewhen::cli
