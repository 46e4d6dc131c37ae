#pragma once

#include "report.h"

namespace elsewhen::bench {

/// Writing and reading history, beside the bare loop.
void measure_walkers(Report& report);

/// The size of changes to stats that are picked at random, beside the bare loop.
void measure_scatter(Report& report);

/// Reading and extending a file of 100 million changes.
void measure_long_match(Report& report);

/// Reading in a long chain of branches, among many siblings, and in a deep comb.
void measure_branches(Report& report);

/// A turn and a seek of `sickle`, after a million births and deaths.
void measure_births(Report& report);

/// How the costs of a world grow, up to a million places.
void measure_places(Report& report);

/// Listing the legal moves of the two strategy games.
void measure_moves(Report& report);

/// Random play of connect four with Lua cards and with C++ cards, beside the game without an
/// engine.
void measure_playouts(Report& report);

/// Importing a thousand games of chess.
void measure_import(Report& report);

/// What ten times the input costs, for each kind of file and each way in which it can grow.
void measure_readers(Report& report);

/// Whether random matches of those games all come to a result.
void measure_matches(Report& report);

/// How `mcts` and `search` gain from a second core, and how they fare against `random`.
void measure_bots(Report& report);

/// The ratings of the levels.
void measure_levels(Report& report);

/// How the powerlines bot fares among three that always attack the weakest.
void measure_script_bots(Report& report);

/// What idle things add to a turn while their rule sleeps.
void measure_sleep(Report& report);

/// The deep rows of the known move counts.
void measure_perft(Report& report);

/// How many matches a second the balance lab plays, on one thread and on two.
void measure_balance(Report& report);

/// How long a hosted move takes to reach 200 spectators, also beside one that does not read.
void measure_spectators(Report& report);

/// Opening and moving through a long match and a wide one. It is built with the IDE only.
void measure_ide(Report& report);

}  // namespace elsewhen::bench
