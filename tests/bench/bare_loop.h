#pragma once

#include <filesystem>

namespace elsewhen::bench {

/// The baseline: SQLite's C API writes the change and effect rows of 1,000 walkers, 100 rows a
/// statement and 100 turns a commit, and then builds the index by slot. No rules run.
void write_bare_loop(const std::filesystem::path& file, int turns);

/// The same, but each of a turn's 1,000 effects adds one to two of so many counters, at random.
void write_scattered_bare_loop(const std::filesystem::path& file, int turns, int counters);

}  // namespace elsewhen::bench
