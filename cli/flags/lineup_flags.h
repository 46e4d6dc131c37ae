#pragma once

#include <filesystem>

#include "elsewhen/lineup.h"

#include "usage/command.h"

/// The flags that say who plays a match, and which library it goes to.

namespace elsewhen::cli {

inline constexpr Flag names_flag{"--names", "LIST",
                                 "who sits in each seat: a person, or a bot such as adaptive"};
inline constexpr Flag practice_flag{"--practice", "", "leave the ratings alone"};
inline constexpr Flag library_flag{"--library", "FILE",
                                   "the library of matches (default: the user's own)"};

/// `--library`, or else the user's own.
std::filesystem::path library_from(const Arguments& arguments);

/// The lineup with `--names` and `--practice` taken in. A name that is left empty changes nothing.
Lineup lineup_from(const Arguments& arguments, Lineup lineup);
/// With nobody in the seats of a match that has yet to be set up.
Lineup empty_lineup(const Rulebook& game, const Settings& settings);
/// Gives each adaptive bot its strength.
void adapt_bots(const Arguments& arguments, const std::string& game, Lineup& lineup);

/// Adds the branch to the library, if it has finished and has a lineup, and says what came of it. A
/// failure is only a warning, as the match itself is safe.
void add_to_library_if_over(const Arguments& arguments, Match& match,
                            const std::filesystem::path& file, BranchId branch, Console& console);

}  // namespace elsewhen::cli
