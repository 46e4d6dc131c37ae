#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

/// A match file as other programs meet it.

namespace elsewhen::bench {

struct ChildRun {
  std::string output;
  double seconds = 0;
  double peak_megabytes = 0;  ///< Linux gives at least the peak of this process so far.
};

/// Runs a program to its end, by the clock and from a cold start. Throws if it fails.
ChildRun run_child(std::vector<std::string> command);

struct StockQuery {
  std::int64_t rows = 0;
  std::int64_t first_cell = 0;
  double seconds_to_open = 0;  ///< With reading the schema.
  double seconds = 0;          ///< From then on, to prepare the query and read every cell as text.
};

/// Runs a query on a new connection of plain SQLite, with its default settings.
StockQuery ask_stock_sqlite(const std::filesystem::path& file, const std::string& sql);

/// Drops a file from the system's cache, so that the next reader goes to the disk.
void evict(const std::filesystem::path& file);

}  // namespace elsewhen::bench
