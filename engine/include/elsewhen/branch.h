#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/hash.h"
#include "elsewhen/moment.h"

namespace elsewhen {

/// The numbers are stored in match files.
enum class MadeBy : std::uint8_t { play = 0, edit = 1, import = 2, replay = 3, review = 4 };

/// "play", "edit", "import", "replay" or "review".
std::string_view made_by_name(MadeBy made_by);

/// Where a branch leaves its parent. It inherits the earlier turns and, of the fork's own turn, the
/// first `moves` moves (at least one), `effects` effects and `tick` changes.
///
/// A fork may fall inside the world's phase. The branch then sees that move cut short: its last
/// effect, last tick, hash and `turn_over` are the ones given here.
///
/// A fork point is never earlier than the parent's own.
struct ForkPoint {
  BranchId parent;
  Turn turn;
  Tick tick;
  std::size_t moves = 0;
  std::size_t effects = 0;
  Hash hash = 0;
  bool turn_over = false;

  Time time() const { return {turn, tick}; }

  friend bool operator==(const ForkPoint&, const ForkPoint&) = default;
};

/// The part of a branch that may be edited. It is no part of any hash, and cards cannot see it.
struct BranchLabel {
  std::string name;      ///< Unique in the file.
  std::string colour{};  ///< Empty if none was chosen.
  bool hidden = false;

  friend bool operator==(const BranchLabel&, const BranchLabel&) = default;
};

/// A parent and a fork point. A branch copies nothing.
struct Branch {
  BranchId id;
  BranchLabel label;
  MadeBy made_by = MadeBy::play;
  std::optional<ForkPoint> fork;  ///< None for a root.
  Time tip;                       ///< The end of its last move, or its fork point if it has none.

  Moment tip_moment() const { return {id, tip.turn, tip.tick}; }
};

}  // namespace elsewhen
