#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "elsewhen/records.h"

namespace elsewhen {

/// As much of a move as an overview needs.
struct MoveOutline {
  BranchId branch;
  Time end;
  Hash hash = 0;
  MoveKind kind = MoveKind::world;
  std::string notation;  ///< Its first 200 characters.
};

/// All the moves of a match file in the order they were recorded, as it grows. One pass is many
/// times quicker than asking a History for each turn.
class MoveFeed {
public:
  explicit MoveFeed(std::filesystem::path file) : file_(std::move(file)) {}

  /// Calls `read` with each move that no earlier call gave. A damaged cell counts as 0 or as empty:
  /// going to its moment is what reports it.
  void read_new(const std::function<void(const MoveOutline&)>& read,
                const std::function<bool()>& should_stop = {});

private:
  std::filesystem::path file_;
  std::int64_t last_id_ = 0;
};

}  // namespace elsewhen
