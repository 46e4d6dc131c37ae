#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <random>

namespace elsewhen::test {

/// While it lives, SQLite reaches files through it. It must outlive the connections that it serves.
class FaultyDisk {
public:
  enum class Operation : std::uint8_t { read, overwrite, grow, truncate, sync };
  enum class Outcome : std::uint8_t { works, full, fails };

  FaultyDisk();
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;
  ~FaultyDisk();

  /// Asked before each operation, on the thread that does it. A write that does not work is left
  /// half done.
  std::function<Outcome(Operation)> decide = [](Operation) { return Outcome::works; };

  /// Writes a folder's files as a power cut might leave them now: with all that was synced, and any
  /// of the sectors that were written since. Files are taken to be renamed and removed in order.
  void cut_power(const std::filesystem::path& folder, const std::filesystem::path& remains,
                 std::mt19937_64& dice) const;

  struct State;

private:
  std::unique_ptr<State> state_;
};

}  // namespace elsewhen::test
