#pragma once

#include <filesystem>

namespace elsewhen::bench {

/// The baseline: SQLite's C API writes the change and effect rows of 1,000 walkers, 100 rows a
/// statement and 100 turns a commit, and then builds the index by slot. No rules run.
void write_bare_loop(const std::filesystem::path& file, int turns);

}  // namespace elsewhen::bench
