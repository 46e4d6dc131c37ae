#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace elsewhen::bench {

struct ChildRun {
  std::string output;
  double seconds = 0;
  double peak_megabytes = 0;
};

/// Runs a program to its end, by the clock and from a cold start. Throws if it fails.
ChildRun run_child(std::vector<std::string> command);

/// Drops a file from the system's cache, so that the next reader goes to the disk.
void evict(const std::filesystem::path& file);

}  // namespace elsewhen::bench
